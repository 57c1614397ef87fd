// A small OpenAI-compatible server on loopback, with made-up weather and news.

import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { embeddings } from './embeddings.ts';
import { failure } from './faults.ts';
import { news } from './news.ts';
import { type ChatRequest, parseOrKeep } from './protocol.ts';
import { type Question, readQuestion } from './question.ts';
import { createScript, type RawReply, type Step } from './script.ts';
import { drop, dropped, send, sendFailure, sendRaw } from './send.ts';
import { invalid } from './strict/errors.ts';
import { forecast, search } from './weather.ts';

export type { ChatMessage, ChatRequest } from './protocol.ts';
export type { Step } from './script.ts';

export interface PracticeOptions {
  port?: number;
  /** Lets the process end while the server is still listening. */
  unref?: boolean;
  /** Set it to false to leave `requests` and `others` empty. */
  keepRequests?: boolean;
  /** The pause between the streamed words of a reply. */
  typingMs?: number;
}

export interface ChatExchange {
  body: ChatRequest;
  /** What was sent to `/v1/responses`. `body` is then its chat form. */
  responses?: unknown;
  headers: IncomingHttpHeaders;
  /** 0 for as long as no status has been sent. */
  status: number;
  /** Why the request was refused with a 400. */
  refusal?: string;
  /** The client hung up before the reply ended. */
  aborted: boolean;
}

export interface OtherRequest {
  path: string;
  query: Record<string, string>;
  body?: unknown;
  headers: IncomingHttpHeaders;
}

export interface PracticeServer {
  /** The weather is at `/v1/search` and `/v1/forecast` under this. */
  url: string;
  baseURL: string;
  /** Every chat request, in order. */
  requests: ChatExchange[];
  /** Requests for weather, embeddings and models. */
  others: OtherRequest[];
  /** Queues a script. From then on, running out of it is a 500. */
  play(...steps: Step[]): void;
  /** Sets what answers once the queue is empty. */
  always(step: Step): void;
  /** Answers embeddings requests with this step, until given `undefined`. */
  failEmbeddings(step: Step | undefined): void;
  /** Forgets the script and the requests, and drops hanging replies. */
  reset(): void;
  close(): Promise<void>;
}

const BODY_LIMIT = 16 * 1024 * 1024;

const ROUTES: Record<string, (request: OtherRequest) => RawReply> = {
  'GET /v1/search': ({ query }) => search(query),
  'GET /v1/forecast': ({ query }) => forecast(query),
  'POST /v1/embeddings': ({ body }) => embeddings(body),
  'GET /v1/models': () => {
    const model = { id: 'practice', object: 'model', owned_by: 'agentlings' };
    const data = [{ ...model, created: 0 }];
    return { status: 200, body: { object: 'list', data } };
  },
};

export async function startPracticeServer(
  options: PracticeOptions = {},
): Promise<PracticeServer> {
  const { port = 0, unref, keepRequests = true, typingMs } = options;
  const requests: ChatExchange[] = [];
  const others: OtherRequest[] = [];
  const unfinished = new Set<ServerResponse>();
  let script = createScript();
  let models = lazyModels();
  let embeddingsFault: Step | undefined;

  async function serve(
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const { headers, method } = request;
    const url = new URL(request.url ?? '/', 'http://127.0.0.1');
    const route = `${method} ${url.pathname}`;

    const text = await readBody(request);
    if (text === undefined) return sendRaw(response, tooLarge);

    // A body that is not JSON stays text, which its route then refuses.
    const body = text ? parseOrKeep(text) : undefined;

    const question = readQuestion(route, body);
    if (question) return answer(question, headers, response);

    const query = Object.fromEntries(url.searchParams);
    const other = { path: url.pathname, query, body, headers };
    if (keepRequests) others.push(other);

    if (route === 'POST /v1/embeddings' && embeddingsFault !== undefined) {
      return send(response, embeddingsFault, body as ChatRequest);
    }

    const notFound = failure(404, invalid(`Invalid URL (${route})`));
    sendRaw(response, ROUTES[route]?.(other) ?? news(route) ?? notFound);
  }

  function answer(
    { error, form, ...asked }: Question,
    headers: IncomingHttpHeaders,
    response: ServerResponse,
  ): Promise<void> | void {
    if (keepRequests) {
      requests.push({
        ...asked,
        headers,
        ...(error && { refusal: error.message }),
        get status() {
          return response.headersSent ? response.statusCode : 0;
        },
        get aborted() {
          const cutShort = response.destroyed && !response.writableEnded;
          return cutShort && !dropped.has(response);
        },
      });
    }

    if (error) return sendRaw(response, failure(400, error));

    const step = script.next() ?? models;
    return send(response, step, asked.body, { typingMs, form });
  }

  // Idle connections stay open: closing one can race with its next request.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    unfinished.add(response);
    response.on('close', () => unfinished.delete(response));
    serve(request, response).catch((error) => sendFailure(response, error));
  });

  if (unref) server.unref().on('connection', (socket) => socket.unref());
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    baseURL: `${url}/v1`,
    requests,
    others,
    play: (...steps) => script.play(...steps),
    always: (step) => script.always(step),

    failEmbeddings(step) {
      embeddingsFault = step;
    },

    reset() {
      script = createScript();
      models = lazyModels();
      embeddingsFault = undefined;
      requests.length = 0;
      others.length = 0;
      unfinished.forEach(drop);
    },

    close: () =>
      new Promise((resolve) => {
        unfinished.forEach(drop);
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

const tooLarge = failure(
  413,
  invalid(`The request is over the limit of ${BODY_LIMIT} bytes.`),
);

/** Nothing, if the body is over the limit. */
async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const parts: Buffer[] = [];
  let size = 0;

  // Read to the end even so, or a client that is still sending misses the 413.
  for await (const part of request) {
    size += part.length;
    if (size <= BODY_LIMIT) parts.push(part);
  }

  return size > BODY_LIMIT ? undefined : Buffer.concat(parts).toString();
}

/** The rules load on first use, which with a real model is never. */
function lazyModels(): Step {
  let models: Promise<(request: ChatRequest) => Step> | undefined;

  return async (request) => {
    models ??= import('./troubles.ts').then((file) => file.createModels());
    return (await models)(request);
  };
}
