import { ModelError } from '../model/errors.ts';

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
