import type { LLM, LLMRequest, Message } from '../types.ts';
import {
  type Budget,
  defaultBudget,
  fewerTokens,
  isTooLong,
} from './budget.ts';
import { shorten } from './shorten.ts';
import { countTokens } from './tokens.ts';
import { splitTurns } from './turns.ts';

/** How many smaller requests to try when the model says "too long". */
export const retries = 5;

/**
 * The messages to send: the system message, then as many of the newest turns
 * as fit the budget. The turn in progress is always sent, shortened if need be.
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

  return system.concat(kept);
}

/** A model that is sent only the window, and a smaller one if it objects. */
export function withWindow(llm: LLM, budget: Budget = defaultBudget): LLM {
  return async (request) => {
    let { tokens } = budget;

    for (let retry = 0; ; retry++) {
      const messages = fitWindow(request, { ...budget, tokens });

      try {
        return await llm({ ...request, messages });
      } catch (error) {
        if (!isTooLong(error) || retry === retries) throw error;

        // Go by what was sent. Half the budget might change nothing.
        tokens = fewerTokens(messages, request.tools);
      }
    }
  };
}
