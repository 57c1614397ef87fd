import { ModelError } from '../model/errors.ts';
import type { Message, Tool } from '../types.ts';
import { countTokens } from './tokens.ts';
import { splitTurns } from './turns.ts';

export interface Budget {
  /** How many messages to send, not counting the system message. */
  messages: number;
  /** How many tokens the whole request may take, tools included. */
  tokens: number;
}

export const defaultBudget: Budget = { messages: 20, tokens: 32_000 };

/** Did the model refuse a request for its length? */
export function isTooLong(error: unknown): boolean {
  return error instanceof ModelError && error.kind === 'context';
}

/**
 * The tokens to try after a model has refused what was `sent`. The turns get
 * half their room. The system message and the tools cannot shrink, and the turn
 * in progress is cut only once no older turn is left to drop.
 */
export function fewerTokens(sent: Message[], tools?: Tool[]): number {
  const { system, turns } = splitTurns(sent);

  const half = countTokens(turns.flat()) / 2;
  const least = turns.length > 1 ? countTokens(turns.at(-1) ?? []) : 0;

  return countTokens(system, tools) + Math.max(half, least);
}
