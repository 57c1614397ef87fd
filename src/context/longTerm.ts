import { setting } from '../config.ts';
import { AgentError } from '../errors.ts';
import { configuredModels } from '../model/providers.ts';
import type { LLM, LLMRequest, Message } from '../types.ts';
import { defaultBudget, isTooLong } from './budget.ts';
import { type RecallOptions, withRecall } from './recall.ts';
import { quoteTokens, windowTokens, withQuotesIfRoom } from './reserve.ts';
import { wasCut } from './shorten.ts';
import { withSummary } from './summary.ts';
import { splitTurns } from './turns.ts';
import { withWindow } from './window.ts';
import { withWorkingMemory } from './workingMemory.ts';

const fewestTokens = 3000;

/** A model with every kind of memory. Make one for each turn. */
export function withLongTermMemory(llm: LLM, options: RecallOptions): LLM {
  const { thread, onNotice } = options;
  const tokens = contextTokens();
  const messages =
    countSetting('AGENT_CONTEXT_MESSAGES', 1) ?? defaultBudget.messages;

  // The summary is innermost, so that its own calls go straight to the model.
  const summarising = { ...options, tokens: (tokens - quoteTokens) / 2 };
  const addQuotes = (inner: LLM): LLM =>
    withRecall(withSummary(inner, summarising), options);

  const quoting = withQuotesIfRoom(llm, addQuotes, tokens);
  const model = withCutNotice(quoting, onNotice);

  return withWorkingMemory((request) => {
    const budget = { messages, tokens: windowTokens(request, tokens) };

    return withWindow((sent) => model(sent, request), budget)(request);
  }, thread.user);
}

// Ollama gives no error past its 4,096 tokens. It drops the oldest in silence.
// A fallback is sent the same request, so it counts too.
function contextTokens(): number {
  const chosen = countSetting('AGENT_CONTEXT_TOKENS', fewestTokens);
  const isOllama = /(^|,)\s*ollama\//i.test(configuredModels());

  return chosen ?? (isOllama ? 3600 : defaultBudget.tokens);
}

function countSetting(name: string, least: number): number | undefined {
  const value = setting(name);
  if (value === undefined) return undefined;

  if (!/^\d+$/.test(value) || Number(value) < least) {
    throw new AgentError(`${name} must be a whole number, ${least} or more.`);
  }
  return Number(value);
}

/** An answer to part of a message must not pass for an answer to all of it. */
function withCutNotice(
  llm: LLM,
  onNotice?: (text: string) => void,
): (sent: LLMRequest, whole: LLMRequest) => ReturnType<LLM> {
  let hasTold = false;
  let advice = 'If the model has room, raise AGENT_CONTEXT_TOKENS.';

  return async (sent, whole) => {
    if (!hasTold && turnWasCut(sent.messages, whole.messages)) {
      hasTold = true;
      onNotice?.(
        `This turn is too long, so the model sees it with parts cut out. ${advice}`,
      );
    }

    try {
      return await llm(sent);
    } catch (error) {
      if (isTooLong(error)) advice = 'Its server refused any more.';
      throw error;
    }
  };
}

function turnWasCut(sent: Message[], whole: Message[]): boolean {
  // To cut a turn, `shorten` copies every message in it.
  if (sent.at(-1) === whole.at(-1)) return false;

  return splitTurns(sent).turns.at(-1)?.some(wasCut) ?? false;
}
