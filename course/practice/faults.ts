// Failures as OpenAI sends them, ready to go in a script.

import type { ApiError } from './protocol.ts';
import type { RawReply } from './script.ts';
import { CONTEXT_LIMIT, overflow } from './strict/models.ts';

export function failure(status: number, error: ApiError): RawReply {
  return { status, body: { error } };
}

/** The server's own word to the person, which the agent shows as it is. */
export function notice(message: string): RawReply {
  return failure(400, {
    message,
    type: 'practice_notice',
    param: null,
    code: null,
  });
}

export const wrongKey = failure(401, {
  message:
    'Incorrect API key provided: sk-****. You can find your API key at ' +
    'https://platform.openai.com/account/api-keys.',
  type: 'invalid_request_error',
  param: null,
  code: 'invalid_api_key',
});

export const noCredit = failure(429, {
  message: 'You have no credits remaining. Add credits to continue.',
  type: 'insufficient_quota',
  param: null,
  code: 'credit_balance_exhausted',
});

export const unknownModel = failure(404, {
  message: 'The model does not exist or you do not have access to it.',
  type: 'invalid_request_error',
  param: null,
  code: 'model_not_found',
});

export function rateLimited(retryAfterSeconds: number): RawReply {
  const reply = failure(429, {
    message: `Rate limit reached. Please try again in ${retryAfterSeconds}s.`,
    type: 'rate_limit_error',
    param: null,
    code: 'rate_limit_exceeded',
  });
  return { ...reply, headers: { 'retry-after': String(retryAfterSeconds) } };
}

export const overloaded = failure(503, {
  message: 'The server is overloaded. Please try again later.',
  type: 'server_error',
  param: null,
  code: 'server_is_overloaded',
});

export const contextTooLong = failure(400, overflow(CONTEXT_LIMIT + 2000));
