import { ModelError } from '../model/errors.ts';
import type { LLM, LLMReply, LLMRequest, Message } from '../types.ts';
import { shorten } from './shorten.ts';
import { countTokens } from './tokens.ts';

export interface Budget {
  /** How many messages to send, not counting the system message. */
  messages: number;
  /** How many tokens the whole request may take, tools included. */
  tokens: number;
}

export const defaultBudget: Budget = { messages: 20, tokens: 32_000 };

/** How many smaller requests to try when the model says "too long". */
export const retries = 5;

/**
 * The messages to send: the system message, then as many of the newest turns
 * as fit the budget. The turn in progress is always there, shortened if need be.
 */
export function fitWindow(request: LLMRequest, budget: Budget): Message[] {
  const { system, turns } = splitTurns(request.messages);
  const room = budget.tokens - countTokens(system, request.tools);

  let kept = shorten(turns.pop() ?? [], room);

  for (const turn of turns.reverse()) {
    const longer = [...turn, ...kept];
    if (longer.length > budget.messages || countTokens(longer) > room) break;

    kept = longer;
  }

  return [...system, ...kept];
}

/** A model that is sent only the window, and a smaller one if it objects. */
export function withWindow(llm: LLM, budget: Budget = defaultBudget): LLM {
  return async (request): Promise<LLMReply> => {
    let { tokens } = budget;

    for (let retry = 0; ; retry++) {
      const messages = fitWindow(request, { ...budget, tokens });

      try {
        return await llm({ ...request, messages });
      } catch (error) {
        if (!isTooLong(error) || retry === retries) throw error;

        // Half of what was sent. Half the budget might change nothing.
        tokens = countTokens(messages, request.tools) / 2;
      }
    }
  };
}

/** Did the model refuse a request for its length? */
export function isTooLong(error: unknown): boolean {
  return error instanceof ModelError && error.kind === 'context';
}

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

  for (const message of messages.slice(system.length)) {
    if (message.role === 'user' || turns.length === 0) turns.push([]);
    turns.at(-1)?.push(message);
  }
  return { system, turns };
}
