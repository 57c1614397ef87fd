// A network's task, and how far it has got. Both are read from the thread, so
// they are the same after a restart.

import { firstCharacters } from '../text/plain.ts';
import type { Message } from '../types.ts';

export interface Job {
  task: string;
  /** One for each step so far. */
  results: MemberResult[];
  /** The last thing that the user was told, which the task may refer to. */
  lastAnswer: string | undefined;
}

export interface MemberResult {
  member: string;
  text: string;
}

export function readJob(messages: Message[]): Job {
  const start = messages.findLastIndex(({ role }) => role === 'user');
  const before = messages[start - 1];
  const results: MemberResult[] = [];

  for (const message of messages.slice(start + 1)) {
    const call = message.role === 'assistant' && message.tool_calls?.[0];
    if (call) results.push({ member: call.function.name, text: '' });

    // One step can call its member more than once, as for two cities.
    const result = results.at(-1);
    if (message.role === 'tool' && result) {
      result.text += (result.text && '\n') + message.content;
    }
  }

  return {
    task: messages[start]?.content ?? '',
    results,
    lastAnswer: (before?.role === 'assistant' && before.content) || undefined,
  };
}

/**
 * The results as notes of about `room` characters. They hold what each member
 * ended with, and nothing of how it got there.
 */
export function condense(results: MemberResult[], room: number): string {
  const notes = results.map((result) => ({ ...result }));

  // Short notes go in whole, and the long ones share the room that is left.
  let left = room;
  const shortestFirst = notes.toSorted((a, b) => a.text.length - b.text.length);

  for (const [index, note] of shortestFirst.entries()) {
    const share = Math.floor(left / (notes.length - index));
    left -= Math.min(note.text.length, share);

    if (note.text.length > share) {
      note.text = `${firstCharacters(note.text, share)}\n[Cut short here.]`;
    }
  }

  return notes
    .map(({ member, text }) => `Result of ${member}:\n${text}`)
    .join('\n\n');
}
