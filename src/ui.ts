import ora from 'ora';
import { chalkStderr } from './text/colour.ts';
import { renderMarkdown } from './text/markdown.ts';
import { oneLine, plainText } from './text/plain.ts';
import type { Message } from './types.ts';

export interface Loader {
  /** Changes the text beside the spinner. */
  update(text: string): void;
  /** Takes the spinner off the screen. */
  stop(): void;
}

/** Spins on stderr until it is stopped. Without a terminal it shows nothing. */
export function showLoader(text: string): Loader {
  const spinner = ora({
    text: oneLine(text),
    isSilent: !process.stderr.isTTY,
    // Otherwise ora takes the keyboard away from the chat's prompt.
    discardStdin: false,
  }).start();

  return {
    update(next: string): void {
      spinner.text = oneLine(next);
    },
    stop(): void {
      spinner.stop();
    },
  };
}

/** Prints an answer on stdout, and any other message, labelled, on stderr. */
export function logMessage(message: Message): void {
  const text = message.content ?? '';
  const calls = message.role === 'assistant' ? (message.tool_calls ?? []) : [];

  if (message.role === 'assistant' && calls.length === 0) {
    console.log(process.stdout.isTTY ? renderMarkdown(text) : plainText(text));
    return;
  }

  if (text) {
    const shown = message.role === 'tool' ? oneLine(text) : plainText(text);
    console.error(label(message.role), shown);
  }

  for (const { function: call } of calls) {
    console.error(label('call'), oneLine(`${call.name} ${call.arguments}`));
  }
}

/** A coloured tag to start a line with, such as `[tool]`. */
function label(name: Message['role'] | 'call'): string {
  const colours = {
    system: chalkStderr.gray,
    user: chalkStderr.blue,
    assistant: chalkStderr.green,
    call: chalkStderr.yellow,
    tool: chalkStderr.magenta,
  };

  return colours[name](`[${name}]`);
}
