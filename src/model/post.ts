// The SDK's way to send a request is mostly retries, timers and logs. They are
// switched off, yet each call pays for them. A plain request needs only this.

import {
  APIConnectionError,
  APIConnectionTimeoutError,
  APIError,
  APIUserAbortError,
} from 'openai';
import { VERSION } from 'openai/version';
import { messageOf } from '../errors.ts';
import { parseJson } from '../text/json.ts';
import { bodyToJson } from './fixed.ts';
import { fetchModel } from './wire.ts';

/** Gives a good response, or throws the error that the SDK would. */
export async function postJson(
  url: string,
  apiKey: string,
  { body, signal }: { body?: unknown; signal?: AbortSignal | null },
): Promise<Response> {
  const headers = {
    accept: 'application/json',
    authorization: `Bearer ${apiKey}`,
    'content-type': 'application/json',
    'user-agent': `OpenAI/JS ${VERSION}`,
  };
  const json = bodyToJson(body as object) as RequestInit['body'];

  try {
    const response = await fetchModel(url, {
      method: 'POST',
      headers,
      body: json,
      signal,
    });
    if (response.ok) return response;

    // The status still tells what went wrong if the rest is cut off.
    const text = await response.text().catch(messageOf);
    const said = parseJson(text) as object | undefined;

    throw statusError(
      response.status,
      said,
      said ? undefined : text,
      response.headers,
    );
  } catch (cause) {
    if (signal?.aborted) throw new APIUserAbortError();
    if (cause instanceof APIError) throw cause;
    if (cause instanceof DOMException) throw new APIConnectionTimeoutError();

    throw new APIConnectionError({ cause: cause as Error });
  }
}

/**
 * The SDK reads only `{ error: {...} }`. Gemini puts that in a list, vLLM has
 * sent the inner part alone, and LM Studio sends a string for it.
 */
export function statusError(
  status: number,
  body: object | undefined,
  message: string | undefined,
  headers: Headers,
): APIError {
  const first = Array.isArray(body) ? body[0] : body;
  const inner = first?.error ?? first;
  const error = typeof inner === 'string' ? { message: inner } : inner;

  return APIError.generate(status, { error }, message, headers);
}
