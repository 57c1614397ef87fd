import type { LLMRequest, Message } from '../types.ts';

/**
 * The leading system message, if any, and the rest as turns, oldest first.
 * A turn is a user's message and all that follows it, up to their next.
 */
export function splitTurns(messages: Message[]): {
  system: Message[];
  turns: Message[][];
} {
  const system = messages[0]?.role === 'system' ? [messages[0]] : [];
  const turns: Message[][] = [];

  for (let start = system.length; start < messages.length;) {
    let end = start + 1;
    while (end < messages.length && messages[end]?.role !== 'user') end++;

    turns.push(messages.slice(start, end));
    start = end;
  }
  return { system, turns };
}

/** False for the later steps of a turn, which follow a tool's result. */
export function startsTurn({ messages }: LLMRequest): boolean {
  return messages.at(-1)?.role === 'user';
}
