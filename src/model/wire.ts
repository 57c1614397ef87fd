import type { IncomingMessage } from 'node:http';
import { modelTimeoutMs, setting } from '../config.ts';
import { ModelError } from './errors.ts';
import { type BodyReader, send, toResponse } from './http.ts';
import { showBody, showTitle } from './wireLog.ts';

/** The `fetch` that the SDK is given. Under `--wire` it prints what passes. */
export async function fetchModel(
  url: string | URL | Request,
  init: RequestInit = {},
): Promise<Response> {
  const isShown = setting('AGENT_WIRE') !== undefined;

  // Headers are never shown: the key travels in one.
  if (isShown) {
    showTitle(`→ ${init.method} ${new URL(String(url)).pathname}`);
    showBody(String(init.body ?? ''));
  }

  const reply = await send(String(url), init);
  if (isShown) showTitle(`← ${reply.statusCode}`);

  return toResponse(reply, watch(reply, init.signal, isShown));
}

/** The error for a reply that stopped before its end. */
export function cutOff(cause?: unknown): ModelError {
  const advice = "The model's reply was cut off before its end. Try again.";

  return new ModelError('server', advice, cause);
}

/**
 * Passes a body on as it arrives. `send` waits only for the headers, so a
 * server that falls silent after them is caught here.
 */
function watch(
  body: IncomingMessage,
  signal: AbortSignal | null | undefined,
  isShown: boolean,
): BodyReader {
  const arrived: Buffer[] = [];
  const passed: Buffer[] = [];
  let end: 'whole' | Error | undefined;
  let wake = (): void => undefined;

  function finish(how: 'whole' | Error): void {
    end ??= how;
    wake();
  }

  if (!body.complete) limitSilence(body);

  body.on('end', () => finish('whole')).on('error', finish);
  body.on('data', (piece: Buffer) => {
    arrived.push(piece);
    wake();
  });

  // Only at the end, because a key may be spread over several events.
  function show(): void {
    if (passed.length > 0) showBody(Buffer.concat(passed.splice(0)).toString());
  }

  function untilMore(): Promise<void> {
    return new Promise((resolve) => {
      wake = resolve;
    });
  }

  async function read(): Promise<{ value?: Buffer }> {
    if (arrived.length === 0 && !end) await untilMore();

    const value = arrived.shift();
    if (value && isShown) passed.push(value);
    if (value) return { value };

    show();
    if (end === 'whole') return {};

    signal?.throwIfAborted();
    throw end instanceof ModelError ? end : cutOff(end);
  }

  async function cancel(): Promise<void> {
    show();
    if (!end) body.destroy();
    finish('whole');
  }

  return { read, cancel };
}

function limitSilence(body: IncomingMessage): void {
  const ms = modelTimeoutMs();

  body.setTimeout(ms, () => body.destroy(stalled(ms)));
}

function stalled(ms: number): ModelError {
  return new ModelError(
    'server',
    `The model's reply stopped for ${ms / 1000} seconds before its end. Try ` +
      'again, or raise AGENT_TIMEOUT if the model is a slow one.',
  );
}
