// Part of the budget is kept for what the summary and recall quote. The turn in
// progress matters more than either, so it has first call on that part.

import type { LLM, LLMRequest } from '../types.ts';
import { isTooLong } from './budget.ts';
import { countTokens } from './tokens.ts';
import { splitTurns } from './turns.ts';

/** The most that a summary and three passages come to. */
export const quoteTokens = 1700;

/** How many of a request's `tokens` its window may take. */
export function windowTokens(request: LLMRequest, tokens: number): number {
  const { system, turns } = splitTurns(request.messages);

  // There is no older turn to give up.
  if (turns.length === 1) return tokens;

  const needed =
    countTokens(system, request.tools) + countTokens(turns.at(-1) ?? []);

  return Math.min(tokens, Math.max(needed, tokens - quoteTokens));
}

/** `addQuotes(llm)`, but the quotes are left out when they have no room. */
export function withQuotesIfRoom(
  llm: LLM,
  addQuotes: (inner: LLM) => LLM,
  tokens: number,
): LLM {
  let latest: LLMRequest = { messages: [] };

  const quoting = addQuotes(async (request) => {
    const bare = latest;
    const { messages, tools } = request;

    // The summary's own calls come this way too.
    const isTurn = messages.at(-1) === bare.messages.at(-1);
    if (!isTurn || messages[0] === bare.messages[0]) return llm(request);

    const tookReserve =
      countTokens(bare.messages, tools) > tokens - quoteTokens;
    if (tookReserve && countTokens(messages, tools) > tokens) return llm(bare);

    try {
      return await llm(request);
    } catch (error) {
      // While there are older turns, the window drops those first.
      const isAlone = splitTurns(messages).turns.length === 1;
      if (!isTooLong(error) || !isAlone) throw error;

      return llm(bare);
    }
  });

  return (request) => {
    latest = request;
    return quoting(request);
  };
}
