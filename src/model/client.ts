import OpenAI, { type APIError } from 'openai';
import { VERSION } from 'openai/version';
import { cachedLast } from '../cached.ts';
import { modelTimeoutMs } from '../config.ts';
import { bodyToJson } from './fixed.ts';
import type { Target } from './providers.ts';
import { fetchModel } from './wire.ts';

/** The SDK's client, set up to talk to this provider and to tell it no more. */
export function clientFor(target: Target): OpenAI {
  const { provider, baseURL, apiKey, workspace } = target;

  return newClient(provider, baseURL, apiKey, workspace, modelTimeoutMs());
}

// Making a client takes longer than a call to a server on this machine.
const newClient = cachedLast(
  (...args: ConstructorParameters<typeof Client>) => new Client(...args),
);

type Options = Parameters<OpenAI['buildRequest']>[0];
type Built = Awaited<ReturnType<OpenAI['buildRequest']>>;

const jsonPaths = ['/chat/completions', '/embeddings', '/responses'];

class Client extends OpenAI {
  #silenceMs: number;

  constructor(
    provider: string,
    baseURL: string,
    apiKey: string | undefined,
    workspace: string | undefined,
    silenceMs: number,
  ) {
    super({
      baseURL,
      // Left undefined, the SDK would send OpenAI's key to every provider.
      apiKey: apiKey ?? 'none',
      adminAPIKey: null,
      // The SDK would cut off a slow reply that is still arriving.
      timeout: 2 ** 31 - 1,
      // The SDK retries in silence, even when the account has no credit.
      maxRetries: 0,
      // OPENAI_LOG would print requests, unmasked, in among the answer.
      logLevel: 'off',
      fetch: fetchModel,
    });
    this.#silenceMs = silenceMs;

    // The SDK has read OPENAI_ORG_ID, OPENAI_CUSTOM_HEADERS and the like.
    if (provider !== 'openai') {
      this.organization = null;
      this.project = null;
      this._options.defaultHeaders = workspace
        ? { 'anthropic-workspace-id': workspace }
        : undefined;
    }
  }

  /** This limit ends with the headers. After them, `fetchModel` keeps watch. */
  override fetchWithTimeout(
    ...[url, init, ms, controller]: Parameters<OpenAI['fetchWithTimeout']>
  ): Promise<Response> {
    const limit = Math.min(ms, this.#silenceMs);

    return super.fetchWithTimeout(url, init, limit, controller);
  }

  // The SDK builds its headers with `Headers`, which is slow. A plain request
  // needs only these.
  override async buildRequest(options: Options): Promise<Built> {
    const { method, path, body, signal } = options;
    const extras =
      options.headers ??
      options.query ??
      options.timeout ??
      this.organization ??
      this.project ??
      this._options.defaultHeaders;

    if (extras || !jsonPaths.includes(path)) return super.buildRequest(options);

    const headers = {
      accept: 'application/json',
      authorization: `Bearer ${this.apiKey}`,
      'content-type': 'application/json',
      'user-agent': `OpenAI/JS ${VERSION}`,
    };
    const req = { method, headers, body: bodyToJson(body as object), signal };

    return {
      req: req as unknown as Built['req'],
      url: this.baseURL + path,
      timeout: this.timeout,
    };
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
