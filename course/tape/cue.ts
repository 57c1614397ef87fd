// What a recorded reply is found by. No two runs send the same bytes, so a cue
// leaves out call ids, and keeps of a tool's result only how it ended.

import { hash } from '../practice/hash.ts';
import { type ChatRequest, textOf } from '../practice/protocol.ts';
import { outcomeOf } from '../practice/results.ts';
import { readTurn } from '../practice/turn.ts';
import type { Take } from './tape.ts';

export interface Cue extends Omit<Take, 'after' | 'model' | 'reply'> {
  /** The user's earlier messages, oldest first. */
  earlier: string[];
}

export function cueOf(request: ChatRequest): Cue {
  const { prompt, earlier, results, tools } = readTurn(request);
  const format = request.response_format;
  const saidBy = (role: string): string[] =>
    earlier.filter((message) => message.role === role).map(textOf);

  return {
    prompt,
    earlier: saidBy('user'),
    since: results.map(
      (result) =>
        `${result.name} ${JSON.stringify(result.args)} ${outcomeOf(result)}`,
    ),
    tools: tools.map(({ name }) => name),
    system: hash(gist(saidBy('system').join())),
    format: format && hash(JSON.stringify(format)),
  };
}

/** A text without what differs from one typist, or one day, to the next. */
export function gist(text: string): string {
  return text
    .normalize()
    .replace(/\d{4}-\d\d-\d\dT\d\d:[\d:.]+Z?/g, 'TIME')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .replace(/^ |(?<![ .?!])[ .?!]+$/g, '');
}
