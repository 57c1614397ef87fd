import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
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

/** Line editing with history. While it is open, Ctrl-C sends no signal. */
export function openKeyboard(onCtrlC?: () => void): Keyboard {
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
    onCtrlC?.();
  });
  editor.on('SIGTSTP', () => {
    suspend();
    editor.prompt(true);
  });
  editor.on('close', () => {
    closed = true;
    if (pasted.length === 0) settle(undefined);
  });

  /** Takes in the keys that the terminal has been holding for us. */
  async function readEarlierKeys(): Promise<void> {
    do {
      await sleep(pasteMs);
      // On a busy machine, a timer can fire before any input has been read.
      await setImmediate();
    } while (pasted.length > 0);
  }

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
      await readEarlierKeys();

      const draft = takeDraft();
      const reply = await prompt(question);
      if (!closed) editor.write(draft);

      return reply;
    },

    isClosed: () => closed,
    close: () => editor.close(),
  };
}

/**
 * Ctrl-Z. It returns after `fg`. Left to itself, readline would stop only this
 * process, and the shell would go on waiting for npm.
 */
function suspend(): void {
  const wholeJob = 0;

  process.stdin.setRawMode(false);
  process.kill(wholeJob, 'SIGTSTP');
  process.stdin.setRawMode(true);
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
