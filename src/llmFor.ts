import { callModel } from './callModel.ts';
import { withFallback } from './model/fallback.ts';
import { configuredModels, findTarget } from './model/providers.ts';
import { type RetryOptions, withRetry } from './model/retry.ts';
import type { LLM } from './types.ts';

export interface ModelOptions extends RetryOptions {
  /** Makes each attempt, with `request.model` set. A tracer wraps this one. */
  llm?: LLM;
}

/**
 * Turns names such as `groq/MODEL, ollama/qwen3` into one LLM. Each
 * model is retried, and falls back on the next. A wrong name throws at once.
 */
export function llmFor(
  names: string = configuredModels(),
  options: ModelOptions = {},
): LLM {
  const { llm = callModel, onNotice } = options;
  const [model = names, ...rest] = names
    .split(',')
    .map((name) => name.trim())
    .filter((name) => name !== '');

  // A typo in a fallback must not lie hidden until the day it is needed.
  findTarget(model);

  const first = withRetry((request) => llm({ ...request, model }), options);
  if (rest.length === 0) return first;

  return withFallback(first, llmFor(rest.join(), options), (error) => {
    onNotice?.(`${error.summary} Asking ${rest[0]} instead.`);
  });
}
