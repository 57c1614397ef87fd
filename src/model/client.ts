import OpenAI, { type APIError, APIPromise } from 'openai';
import { cachedLast } from '../cached.ts';
import { modelTimeoutMs } from '../config.ts';
import { postJson, statusError } from './post.ts';
import type { Target } from './providers.ts';
import { fetchModel } from './wire.ts';

/** The SDK's client, set up to talk to this provider and to tell it no more. */
export function clientFor(target: Target): OpenAI {
  const { provider, baseURL, apiKey, workspace } = target;

  // Throws if the setting is bad. Later, the network would get the blame.
  modelTimeoutMs();

  return newClient(provider, baseURL, apiKey, workspace);
}

// Making a client takes longer than a call to a server on this machine.
const newClient = cachedLast(
  (...args: ConstructorParameters<typeof Client>) => new Client(...args),
);

type Options = OpenAI.RequestOptions;
type Sent = Awaited<ConstructorParameters<typeof APIPromise>[1]>;

const jsonPaths = ['/chat/completions', '/embeddings', '/responses'];

// The SDK adds some of its own, whose names start with "__".
const plainOptions = ['method', 'path', 'body', 'stream', 'signal'];

class Client extends OpenAI {
  constructor(
    provider: string,
    baseURL: string,
    apiKey: string | undefined,
    workspace: string | undefined,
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

    // The SDK has read OPENAI_ORG_ID, OPENAI_CUSTOM_HEADERS and the like.
    if (provider !== 'openai') {
      this.organization = null;
      this.project = null;
      this._options.defaultHeaders = workspace
        ? { 'anthropic-workspace-id': workspace }
        : undefined;
    }
  }

  /** Every `create` comes through here. The SDK still reads the reply. */
  override post<Reply>(
    path: string,
    options?: Options | Promise<Options>,
  ): APIPromise<Reply> {
    return new APIPromise(this, this.#send(path, options));
  }

  async #send(path: string, given?: Options | Promise<Options>): Promise<Sent> {
    const options = { method: 'post' as const, path, ...(await given) };

    const response = await (this.#isPlain(path, options)
      ? postJson(this.baseURL + path, String(this.apiKey), options)
      : super.post(path, options).asResponse());

    // The SDK stops a stream with the controller. The rest is for its log.
    return {
      response,
      options,
      controller: new AbortController(),
      requestLogID: '',
      retryOfRequestLogID: undefined,
      startTime: 0,
    };
  }

  /** True if the request is only a key and some JSON. */
  #isPlain(path: string, options: Options): boolean {
    const headers =
      this.organization ?? this.project ?? this._options.defaultHeaders;

    return (
      !headers &&
      jsonPaths.includes(path) &&
      Object.keys(options).every(
        (name) => plainOptions.includes(name) || name.startsWith('__'),
      )
    );
  }

  protected override makeStatusError(
    ...args: Parameters<typeof statusError>
  ): APIError {
    return statusError(...args);
  }
}
