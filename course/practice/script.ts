import type { ChatRequest } from './protocol.ts';

export interface Call {
  name: string;
  /** An object, or a string that is sent as it is. */
  args?: unknown;
  id?: string;
}

/** What the model says. It goes out plain or streamed, as the request asks. */
export interface Reply {
  text?: string;
  calls?: Call[];
  finish?: string;
  refusal?: string;
  /** The exact text deltas, when streamed. */
  pieces?: string[];
  usage?: { prompt_tokens: number; completion_tokens: number };
  /** How long to wait before answering. */
  delayMs?: number;
}

/** Any HTTP reply. A string body is sent as it is, anything else as JSON. */
export interface RawReply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

/** Any stream. An object becomes a `data:` line; a string is sent as it is. */
export interface RawStream {
  events: unknown[];
  /**
   * `done` (the default) ends with `[DONE]`, `close` ends cleanly without it,
   * `drop` cuts the connection and `hang` leaves it open.
   */
  end?: 'done' | 'close' | 'drop' | 'hang';
}

/** How the server answers one request. */
export type Step =
  | string
  | Reply
  | RawReply
  | RawStream
  | { hang: true }
  | { drop: true }
  /** The signal aborts when the client hangs up. */
  | ((request: ChatRequest, signal: AbortSignal) => Step | Promise<Step>);

export interface Script {
  play(...steps: Step[]): void;
  always(step: Step): void;
  /** Nothing, if no script was given. */
  next(): Step | undefined;
}

export function createScript(): Script {
  const queue: Step[] = [];
  let played = 0;
  let afterwards: Step | undefined;

  return {
    play(...steps) {
      queue.push(...steps);
      afterwards ??= () => {
        throw new Error(
          `The script has run out: it had ${played} step(s), ` +
            'and the model was asked once more.',
        );
      };
    },

    always(step) {
      afterwards = step;
    },

    next: () => (played < queue.length ? queue[played++] : afterwards),
  };
}
