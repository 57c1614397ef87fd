import {
  APIConnectionError,
  APIConnectionTimeoutError,
  APIError,
  APIUserAbortError,
} from 'openai';
import { modelTimeoutMs } from '../config.ts';
import { AgentError } from '../errors.ts';
import { oneLine } from '../text/plain.ts';
import type { Target } from './providers.ts';

export type ModelFault =
  | 'key'
  | 'credit'
  | 'model'
  | 'rate-limit'
  | 'context'
  | 'request'
  | 'server'
  | 'reply'
  | 'refusal';

/** A model call that failed. `kind` tells a wrapper what might help. */
export class ModelError extends AgentError {
  override name = 'ModelError';
  readonly kind: ModelFault;

  constructor(kind: ModelFault, message: string, cause?: unknown) {
    super(message, { cause });
    this.kind = kind;
  }
}

/** Turns what the SDK threw into advice. A bug or a Ctrl-C stays as it is. */
export function explainError(error: unknown, target: Target): unknown {
  if (error instanceof SyntaxError) {
    const advice = `${hostOf(target)} did not answer in JSON. Check its URL.`;
    return new ModelError('reply', advice, error);
  }
  if (!(error instanceof APIError) || error instanceof APIUserAbortError) {
    return error;
  }

  const [kind, advice] = diagnose(error, target);
  return new ModelError(kind, advice, error);
}

function diagnose(error: APIError, target: Target): [ModelFault, string] {
  const { status, code, type } = error;
  const host = hostOf(target);
  const said = oneLine(error.message, 400);

  if (error instanceof APIConnectionTimeoutError) {
    const seconds = modelTimeoutMs() / 1000;
    return [
      'server',
      `${host} gave no answer in ${seconds} seconds. Try again, or raise ` +
        'AGENT_TIMEOUT if the model is a slow one.',
    ];
  }
  if (error instanceof APIConnectionError) {
    return [
      'server',
      `Cannot reach ${host}. Check that the server is running, and your ` +
        'network and base URL.',
    ];
  }
  // What the server said is left out, as it often quotes the key.
  if (status === 401) {
    return ['key', `${host} refused the key. Check ${target.keyName} in .env.`];
  }
  if (status === 402 || [code, type].includes('insufficient_quota')) {
    return [
      'credit',
      `Your account at ${host} has no credit. Add some on its billing page, ` +
        'or set AGENT_MODEL=practice.',
    ];
  }
  if (status === 404 || code === 'model_not_found') {
    return [
      'model',
      `${host} has no model called "${target.model}". Check AGENT_MODEL and ` +
        'the base URL in .env.',
    ];
  }
  if (status === 429) {
    return ['rate-limit', `${host} has a rate limit. Wait, then try again.`];
  }
  if (code === 'context_length_exceeded') {
    return [
      'context',
      `This conversation is too long for ${target.model}. Start a new ` +
        'thread with /new or --thread.',
    ];
  }
  if (status === undefined || status >= 500) {
    return ['server', `${host} failed (${said}). Try again in a moment.`];
  }
  return ['request', `${host} refused the request: ${said}`];
}

function hostOf(target: Target): string {
  return target.provider === 'practice'
    ? 'The practice server'
    : new URL(target.baseURL).host;
}
