// Node's `fetch` and its web streams cost more for each call than all the rest
// of the loop. So requests go through `node:http`, and the SDK is handed a
// Response that reads its body from there.
import { request as httpRequest, type IncomingMessage } from 'node:http';

/** A body, piece by piece. The reader of a web stream has this shape too. */
export interface BodyReader {
  read(): Promise<{ value?: Uint8Array }>;
  cancel(): Promise<void>;
}

const readers = new WeakMap<Response, BodyReader>();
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
    const options = { method, headers: neededOf(headers) };
    const sent = request(url, options, resolve).on('error', reject);

    signal?.addEventListener('abort', () => sent.destroy(signal.reason));
    sent.end(body ?? undefined);
  });
}

/** Less those in which the SDK describes itself and your machine. */
function neededOf(headers: RequestInit['headers']): Record<string, string> {
  const all = isIterable(headers)
    ? [...headers]
    : Object.entries(headers ?? {});

  return Object.fromEntries(
    all.filter(([name]) => !name.startsWith('x-stainless')),
  );
}

function isIterable(value: unknown): value is Iterable<[string, string]> {
  return Symbol.iterator in Object(value);
}

/** The reply in the form that the SDK takes. */
export function toResponse(
  { statusCode: status = 500, headers }: IncomingMessage,
  reader: BodyReader,
): Response {
  const ok = status >= 200 && status < 300;
  let stream: ReadableStream | undefined;

  // Only the parts that the SDK uses, as a whole Response is slow to make.
  const response = {
    status,
    ok,
    headers: ok
      ? new Map(Object.entries(headers))
      : new Headers(headers as Record<string, string>),
    text: () => readAll(reader),
    json: () => readAll(reader).then(JSON.parse),
    get body(): ReadableStream {
      stream ??= toStream(reader);
      return stream;
    },
  } as unknown as Response;

  readers.set(response, reader);
  return response;
}

/** The quickest way into any response's body. */
export function readerOf(response: Response): BodyReader | undefined {
  return readers.get(response) ?? response.body?.getReader();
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
