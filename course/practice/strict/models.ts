// What depends on the model: its parameters and the size of its context.

import type { ApiError, ChatRequest } from '../protocol.ts';
import { promptTokens } from '../tokens.ts';
import { invalid, type Refusal } from './errors.ts';

export const CONTEXT_LIMIT = 128_000;

/** These reason unless they are told not to. */
export const REASONS = /^gpt-(5\.6|6(\.\d+)?)-/;
/** These cannot be told not to, so they never take tools. */
const ALWAYS_REASONS = /^gpt-6(\.\d+)?-(sol|astra)/;

export function checkModel(request: ChatRequest): Refusal {
  const { model } = request;
  if (!REASONS.test(model)) return;

  if (request.max_tokens != null) {
    return invalid(
      "Unsupported parameter: 'max_tokens' is not supported with this " +
        "model. Use 'max_completion_tokens' instead.",
      'max_tokens',
      'unsupported_parameter',
    );
  }

  if (request.reasoning_effort === 'none') {
    if (!ALWAYS_REASONS.test(model)) return;
    return invalid(
      "Unsupported value: 'reasoning_effort' does not support 'none' with " +
        'this model.',
      'reasoning_effort',
      'unsupported_value',
    );
  }

  if (request.tools) {
    return invalid(
      `Function tools with reasoning_effort are not supported for ${model} ` +
        'in /v1/chat/completions. To use function tools, use /v1/responses ' +
        "or set reasoning_effort to 'none'.",
      'reasoning_effort',
    );
  }

  for (const name of ['temperature', 'top_p']) {
    if ((request[name] ?? 1) === 1) continue;
    return invalid(
      `Unsupported value: '${name}' does not support ${request[name]} with ` +
        'this model. Only the default (1) value is supported.',
      name,
      'unsupported_value',
    );
  }
}

export function checkContext(request: ChatRequest): Refusal {
  const tokens = promptTokens(request);
  return tokens > CONTEXT_LIMIT ? overflow(tokens) : undefined;
}

export function overflow(tokens: number): ApiError {
  return invalid(
    `This model's maximum context length is ${CONTEXT_LIMIT} tokens. ` +
      `However, your messages resulted in ${tokens} tokens. ` +
      'Please reduce the length of the messages.',
    'messages',
    'context_length_exceeded',
  );
}
