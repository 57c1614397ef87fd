import { APIError, APIUserAbortError } from 'openai';
import { modelTimeoutMs } from '../config.ts';
import { AgentError, codeOf } from '../errors.ts';
import { oneLine } from '../text/plain.ts';
import { faultOf, type ModelFault, retryAfterOf, wordsOf } from './faults.ts';
import type { Target } from './providers.ts';

export type { ModelFault };

/** A model call that failed. `kind` tells a wrapper what might help. */
export class ModelError extends AgentError {
  override name = 'ModelError';
  readonly kind: ModelFault;
  /** How long the provider asked us to wait, if it said. */
  readonly retryAfterMs: number | undefined;

  constructor(kind: ModelFault, message: string, cause?: unknown) {
    super(message, { cause });
    this.kind = kind;
    this.retryAfterMs =
      cause instanceof APIError ? retryAfterOf(cause) : undefined;
  }

  /** The provider did its part, and what the model wrote is of no use. */
  get isBadAnswer(): boolean {
    return ['reply', 'slip', 'refusal'].includes(this.kind);
  }

  /** What happened, without the details and the advice. */
  get summary(): string {
    return this.message.replace(/(\. |: | \().*/s, '.');
  }
}

/** Turns what the SDK threw into advice. A bug or a Ctrl-C stays as it is. */
export function explainError(error: unknown, target: Target): unknown {
  if (error instanceof SyntaxError) {
    const advice = `${hostOf(target)} did not answer in JSON. Check its URL.`;
    return new ModelError('garbled', advice, error);
  }
  if (!(error instanceof APIError) || error instanceof APIUserAbortError) {
    return error;
  }

  // The practice server can speak for itself, as when a replay lacks a reply.
  if (error.type === 'practice_notice') {
    return new ModelError('request', error.message.replace(/^400 /, ''), error);
  }

  const kind = faultOf(error);
  return new ModelError(kind, adviceFor(kind, error, target), error);
}

function adviceFor(kind: ModelFault, error: APIError, target: Target): string {
  const { model, keyName, provider } = target;
  const host = hostOf(target);
  const said = oneLine(wordsOf(error), 400);

  if (said.includes('anthropic-workspace-id')) {
    return (
      `${host} needs the id of a workspace with this key. Check ` +
      'ANTHROPIC_WORKSPACE_ID in .env.'
    );
  }

  switch (kind) {
    case 'timeout':
      return (
        `${host} gave no answer in ${modelTimeoutMs() / 1000} seconds. ` +
        'Try again, or raise AGENT_TIMEOUT if the model is a slow one.'
      );
    case 'unreachable':
      return /CERT|UNABLE_TO_VERIFY/.test(codeOf(error.cause) ?? '')
        ? `The certificate of ${host} is not trusted (${codeOf(error.cause)}). If your ` +
            'network has its own, name it in NODE_EXTRA_CA_CERTS in your shell.'
        : `Cannot reach ${host}. Check that the server is running, and your ` +
            'network and base URL.';
    case 'key':
      // What the server said is left out, as it often quotes the key.
      return `${host} refused the key. Check ${keyName} in .env.`;
    case 'credit':
      return (
        `${host} says that your account has no credit. Add some on its ` +
        'billing page, or set AGENT_MODEL=practice.'
      );
    case 'quota':
      return (
        `${host} says that your allowance is used up (${said}). Raise it, ` +
        'wait until it is renewed, or choose another AGENT_MODEL.'
      );
    case 'model':
      return provider === 'ollama'
        ? `Ollama has no model called "${model}". Run: ollama pull ${model}`
        : `${host} has no model called "${model}". Check AGENT_MODEL and ` +
            'the base URL in .env.';
    case 'rate-limit':
      return `${host} has a rate limit. Wait${howLong(error)}, then try again.`;
    case 'context':
      return (
        `This conversation is too long for ${model}. Start a new thread ` +
        'with /new or --thread' +
        (provider === 'ollama' ? ', or raise OLLAMA_CONTEXT_LENGTH.' : '.')
      );
    case 'slip':
      return `${model} wrote a broken tool call or broken JSON. Try again.`;
    case 'api':
      return (
        `${model} needs OpenAI's Responses API for this. Call it through ` +
        'llmFor (lesson 11), or choose a smaller model.'
      );
    case 'server':
      return `${host} failed (${said}). Try again in a moment.`;
    default:
      return `${host} refused the request: ${said}`;
  }
}

function howLong(error: APIError): string {
  const seconds = Math.ceil((retryAfterOf(error) ?? 0) / 1000);

  return seconds > 1 ? ` ${seconds} seconds` : '';
}

function hostOf(target: Target): string {
  return target.provider === 'practice'
    ? 'The practice server'
    : new URL(target.baseURL).host;
}
