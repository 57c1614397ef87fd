import OpenAI, { type APIError } from 'openai';
import { modelTimeoutMs } from '../config.ts';
import type { Target } from './providers.ts';
import { fetchModel } from './wire.ts';

// Making a client takes longer than a call to a server on this machine.
let last: { key: string; client: OpenAI } | undefined;

/** The SDK's client, set up to talk to this provider and to tell it no more. */
export function clientFor(target: Target): OpenAI {
  const { provider, baseURL, apiKey, workspace } = target;
  const key = `${provider} ${baseURL} ${apiKey} ${workspace} ${modelTimeoutMs()}`;

  if (last?.key !== key) last = { key, client: new Client(target) };
  return last.client;
}

type Options = Parameters<OpenAI['buildRequest']>[0];
type Built = Awaited<ReturnType<OpenAI['buildRequest']>>;

class Client extends OpenAI {
  private firstChat: Built | undefined;

  constructor({ baseURL, apiKey, provider, workspace }: Target) {
    super({
      baseURL,
      // Left undefined, the SDK would send OpenAI's key to every provider.
      apiKey: apiKey ?? 'none',
      adminAPIKey: null,
      timeout: modelTimeoutMs(),
      // The SDK retries in silence, even when the account has no credit.
      maxRetries: 0,
      // OPENAI_LOG would print requests, unmasked, in among the answer.
      logLevel: 'off',
      fetch: fetchModel,
    });

    // The SDK has read OPENAI_ORG_ID, OPENAI_CUSTOM_HEADERS and the like.
    if (provider !== 'openai') {
      this.organization = null;
      this.project = null;
      this._options.defaultHeaders = { 'anthropic-workspace-id': workspace };
    }
  }

  // One chat request differs from the next only in its body and its signal, so
  // the address and the headers are worked out once.
  override async buildRequest(options: Options): Promise<Built> {
    const { path, body, signal, headers, query, timeout } = options;
    if (path !== '/chat/completions' || headers || query || timeout) {
      return super.buildRequest(options);
    }

    this.firstChat ??= await super.buildRequest({
      ...options,
      body: {},
      signal: null,
    });
    const req = { ...this.firstChat.req, body: JSON.stringify(body), signal };

    return { ...this.firstChat, req };
  }

  // The SDK reads only `{ error: {...} }`. Gemini puts that in a list, vLLM has
  // sent the inner part alone, and LM Studio sends a string for it.
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    const first = Array.isArray(body) ? body[0] : body;
    const inner = first?.error ?? first;
    const error = typeof inner === 'string' ? { message: inner } : inner;

    return super.makeStatusError(status, { error }, message, headers);
  }
}
