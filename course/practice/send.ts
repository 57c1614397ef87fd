// Carries out one step of a script on an HTTP response.

import type { ServerResponse } from 'node:http';
import { chunks, completion } from './completion.ts';
import { failure } from './faults.ts';
import type { ChatRequest } from './protocol.ts';
import type { RawReply, RawStream, Reply, Step } from './script.ts';

/** The responses that the server cut off itself, unlike a client hanging up. */
export const dropped = new WeakSet<ServerResponse>();

export interface Manner {
  /** The pause between the events of a streamed reply. */
  typingMs?: number;
  /** Puts a reply in the form of the API that was asked. */
  form?: (reply: Reply, request: ChatRequest) => RawReply | RawStream;
}

export async function send(
  response: ServerResponse,
  step: Step,
  request: ChatRequest,
  { typingMs = 0, form = inChatForm }: Manner = {},
): Promise<void> {
  while (typeof step === 'function') {
    step = await step(request, hangUpOf(response));
  }
  if (typeof step === 'string') step = { text: step };

  if ('hang' in step) return;
  if ('drop' in step) return drop(response);
  if ('status' in step) return sendRaw(response, step);
  if ('events' in step) return sendStream(response, step, 0);

  if (step.delayMs) await pause(response, step.delayMs);

  const wire = form(step, request);
  if ('events' in wire) return sendStream(response, wire, typingMs);
  sendRaw(response, wire);
}

function inChatForm(reply: Reply, request: ChatRequest): RawReply | RawStream {
  return request.stream
    ? { events: chunks(reply, request) }
    : { status: 200, body: completion(reply, request) };
}

function hangUpOf(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.once('close', () => response.writableEnded || controller.abort());

  return controller.signal;
}

export function sendRaw(response: ServerResponse, reply: RawReply): void {
  if (response.destroyed) return;

  const { status, body, headers = {} } = reply;
  const text = typeof body === 'string' ? body : JSON.stringify(body);

  response.statusCode = status;
  response.setHeader('content-type', 'application/json');
  for (const [name, value] of Object.entries(headers)) {
    response.setHeader(name, value);
  }
  response.end(text);
}

export function drop(response: ServerResponse): void {
  dropped.add(response);
  // What was already written must arrive first. Node holds it back for a tick,
  // and `destroy` would not wait for it even then.
  setImmediate(() => response.socket?.destroySoon());
}

async function sendStream(
  response: ServerResponse,
  { events, end = 'done' }: RawStream,
  typingMs: number,
): Promise<void> {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.flushHeaders();

  for (const event of events) {
    if (response.destroyed) return;

    const isRaw = typeof event === 'string' || event instanceof Uint8Array;
    response.write(isRaw ? event : `data: ${JSON.stringify(event)}\n\n`);
    if (typingMs) await pause(response, typingMs);
  }

  if (end === 'done') response.end('data: [DONE]\n\n');
  if (end === 'close') response.end();
  if (end === 'drop') drop(response);
}

/** Ends early if the client leaves, so that no timer outlives its request. */
function pause(response: ServerResponse, ms: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      response.off('close', finish);
      resolve();
    };
    const timer = setTimeout(finish, response.destroyed ? 0 : ms);
    response.on('close', finish);
  });
}

export function sendFailure(response: ServerResponse, error: unknown): void {
  if (response.headersSent) {
    drop(response);
    return;
  }

  const cause = error instanceof Error ? error.message : String(error);
  const message = `The practice server could not answer. ${cause}`;
  sendRaw(response, {
    ...failure(500, { message, type: 'server_error', param: null, code: null }),
    // Asking again cannot help, and would blur the record of requests.
    headers: { 'x-should-retry': 'false' },
  });
}
