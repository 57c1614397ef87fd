// Node's `fetch` and its web streams cost more for each call than all the rest
// of the loop. So requests go through `node:http`, and the SDK is handed a
// Response that reads its body from there.
import {
  request as httpRequest,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type RequestOptions,
} from 'node:http';
import { urlToHttpOptions } from 'node:url';
import { cachedLast } from '../cached.ts';
import { modelTimeoutMs } from '../config.ts';

/** A body, piece by piece. The reader of a web stream has this shape too. */
export interface BodyReader {
  read(): Promise<{ value?: Uint8Array }>;
  cancel(): Promise<void>;
}

const utf8 = new TextDecoder();

/** Sends a request. A redirect is not followed, as the key would go along. */
export async function send(
  url: string,
  { method, headers, body, signal }: RequestInit,
): Promise<IncomingMessage> {
  // TLS is loaded only if it is needed.
  const request = url.startsWith('https:')
    ? process.getBuiltinModule('node:https').request
    : httpRequest;

  signal?.throwIfAborted();

  return new Promise((resolve, reject) => {
    const options = { ...addressOf(url), method, headers: neededOf(headers) };
    const ms = modelTimeoutMs();

    const sent = request(options, (reply) => {
      clearTimeout(timer);
      resolve(reply);
    });

    const timer = setTimeout(() => sent.destroy(timedOut()), ms).unref();
    const stop = (): unknown => sent.destroy(signal?.reason);
    signal?.addEventListener('abort', stop);

    sent.on('error', reject).on('close', () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
    });
    sent.end(body);
  });
}

function timedOut(): DOMException {
  return new DOMException('Timed out.', 'TimeoutError');
}

const addressOf = cachedLast((url: string): RequestOptions => {
  const { hostname, port, path } = urlToHttpOptions(new URL(url));

  return { hostname, port, path };
});

/** Less those in which the SDK describes itself and your machine. */
function neededOf(headers: RequestInit['headers']): OutgoingHttpHeaders {
  // Only what the SDK itself has built is a list.
  if (!isIterable(headers)) return headers as OutgoingHttpHeaders;

  return Object.fromEntries(
    [...headers].filter(([name]) => !name.startsWith('x-stainless')),
  );
}

function isIterable(value: unknown): value is Iterable<[string, string]> {
  return Symbol.iterator in Object(value);
}

/** Only the parts of a Response that the SDK uses: a whole one is slow. */
class Reply {
  status: number;
  ok: boolean;
  headers: Map<string, unknown> | Headers;
  reader: BodyReader;
  #stream: ReadableStream | undefined;

  constructor(
    { statusCode = 500, headers }: IncomingMessage,
    reader: BodyReader,
  ) {
    this.status = statusCode;
    this.ok = statusCode >= 200 && statusCode < 300;
    this.headers = this.ok
      ? new Map(Object.entries(headers))
      : new Headers(headers as Record<string, string>);
    this.reader = reader;
  }

  get body(): ReadableStream {
    this.#stream ??= toStream(this.reader);
    return this.#stream;
  }

  text(): Promise<string> {
    return readAll(this.reader);
  }

  json(): Promise<unknown> {
    return readAll(this.reader).then(JSON.parse);
  }
}

/** The reply in the form that the SDK takes. */
export function toResponse(
  reply: IncomingMessage,
  reader: BodyReader,
): Response {
  return new Reply(reply, reader) as unknown as Response;
}

/** The quickest way into any response's body. */
export function readerOf(response: Response): BodyReader | undefined {
  return response instanceof Reply
    ? response.reader
    : response.body?.getReader();
}

async function readAll(reader: BodyReader): Promise<string> {
  const pieces: Uint8Array[] = [];

  while (true) {
    const { value } = await reader.read();
    if (!value) return utf8.decode(Buffer.concat(pieces));

    pieces.push(value);
  }
}

function toStream({ read, cancel }: BodyReader): ReadableStream<Uint8Array> {
  async function pull(to: ReadableStreamDefaultController): Promise<void> {
    const { value } = await read();

    if (value) to.enqueue(value);
    else to.close();
  }

  // With no high-water mark, nothing is read until it is asked for.
  return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
}
