import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import type { Ask } from './app.ts';

export interface Keyboard {
  /** The next message. It may have been typed while the agent was busy. */
  readMessage: Ask;
  /** Takes only what is typed after the question is on the screen. */
  ask: Ask;
  isClosed(): boolean;
  close(): void;
}

// Lines that arrive this close together were pasted, and are one message.
const pasteMs = 15;

/** Line editing with history. Ctrl-C reaches the program as a SIGINT event. */
export function openKeyboard(): Keyboard {
  const typedAhead: string[] = [];
  let answer: ((text: string | undefined) => void) | undefined;
  let pasted: string[] = [];
  let closed = false;

  const editor = createInterface({
    input: process.stdin,
    output: echoWhile(() => answer !== undefined),
    terminal: true,
    historySize: 500,
  });

  function settle(text: string | undefined): void {
    if (answer && text === undefined) process.stderr.write('\n');
    if (!answer && text !== undefined) typedAhead.push(text);

    answer?.(text);
    answer = undefined;
  }

  /** Empties the line that is being edited, and gives back what it held. */
  function takeDraft(): string {
    const draft = editor.line;
    if (draft && !closed) {
      editor.write(null, { ctrl: true, name: 'e' });
      editor.write(null, { ctrl: true, name: 'u' });
    }
    return draft;
  }

  function endPaste(): void {
    const lastLine = pasted.length > 0 ? takeDraft() : '';
    if (lastLine && answer) process.stderr.write(`\r\x1b[K${lastLine}\n`);

    settle([...pasted, lastLine].join('\n').trimEnd());
    pasted = [];
  }

  let pasteTimer: NodeJS.Timeout | undefined;
  editor.on('line', (line) => {
    pasted.push(line);
    clearTimeout(pasteTimer);
    pasteTimer = setTimeout(endPaste, pasteMs);
  });
  editor.on('SIGINT', () => {
    typedAhead.length = 0;
    settle(undefined);
    takeDraft();
    process.emit('SIGINT');
  });
  editor.on('close', () => {
    closed = true;
    if (pasted.length === 0) settle(undefined);
  });

  function prompt(text: string): Promise<string | undefined> {
    if (closed) return Promise.resolve(undefined);

    return new Promise((resolve) => {
      answer = resolve;
      editor.setPrompt(text);
      editor.prompt(true);
    });
  }

  return {
    async readMessage(text: string): Promise<string | undefined> {
      const waiting = typedAhead.shift();
      if (waiting === undefined) return prompt(text);

      console.error(text + waiting);
      return waiting;
    },

    async ask(question: string): Promise<string | undefined> {
      const draft = takeDraft();
      const reply = await prompt(question);
      if (!closed) editor.write(draft);

      return reply;
    },

    isClosed: () => closed,
    close: () => editor.close(),
  };
}

/** Keys are echoed only at a prompt, so typing never garbles an answer. */
function echoWhile(isPrompting: () => boolean): Writable {
  const echo = new Writable({
    write(chunk: Buffer, _encoding, done): void {
      if (isPrompting()) process.stderr.write(chunk);
      done();
    },
  });

  return Object.defineProperty(echo, 'columns', {
    get: () => process.stderr.columns,
  });
}
