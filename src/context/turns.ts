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

  let turn: Message[] | undefined;

  for (const message of messages.slice(system.length)) {
    if (!turn || message.role === 'user') {
      turn = [];
      turns.push(turn);
    }
    turn.push(message);
  }
  return { system, turns };
}

/** False for the later steps of a turn, which follow a tool's result. */
export function startsTurn({ messages }: LLMRequest): boolean {
  return messages.at(-1)?.role === 'user';
}
