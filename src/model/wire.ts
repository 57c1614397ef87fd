import { modelTimeoutMs, setting } from '../config.ts';
import { ModelError } from './errors.ts';
import { showBody, showTitle } from './wireLog.ts';

/** The `fetch` that the SDK is given. Under `--wire` it prints what passes. */
export async function fetchModel(
  url: string | URL | Request,
  init?: RequestInit,
): Promise<Response> {
  const isShown = setting('AGENT_WIRE') !== undefined;

  // Headers are never shown: the key travels in one.
  if (isShown) {
    showTitle(`→ ${init?.method} ${new URL(String(url)).pathname}`);
    showBody(String(init?.body ?? ''));
  }

  const response = await fetch(url, init);
  if (isShown) showTitle(`← ${response.status}`);
  if (!response.body) return response;

  const body = watch(response.body, init?.signal, isShown);
  return new Response(body, response);
}

/** The error for a reply that stopped before its end. */
export function cutOff(cause?: unknown): ModelError {
  const advice = "The model's reply was cut off before its end. Try again.";

  return new ModelError('server', advice, cause);
}

/**
 * Passes a body on as it arrives. The SDK's time limit ends with the headers,
 * so a server that falls silent after them is caught here.
 */
function watch(
  body: ReadableStream<Uint8Array>,
  signal: AbortSignal | null | undefined,
  isShown: boolean,
): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  const ms = modelTimeoutMs();
  const passed: Uint8Array[] = [];

  async function read(): Promise<Uint8Array | undefined> {
    let isStalled = false;
    const timer = setTimeout(() => {
      isStalled = true;
      void reader.cancel();
    }, ms);

    const { value } = await reader
      .read()
      .catch((error) => Promise.reject(signal?.aborted ? error : cutOff(error)))
      .finally(() => clearTimeout(timer));

    if (isStalled) throw stalled(ms);
    return value;
  }

  // Only at the end, because a key may be spread over several events.
  function show(): void {
    if (passed.length > 0) showBody(Buffer.concat(passed.splice(0)).toString());
  }

  return new ReadableStream(
    {
      async pull(controller): Promise<void> {
        const bytes = await read().catch((error) => {
          show();
          throw error;
        });

        if (!bytes) {
          show();
          return controller.close();
        }

        if (isShown) passed.push(bytes);
        controller.enqueue(bytes);
      },

      async cancel(): Promise<void> {
        show();
        // A body that has already failed has nothing left to cancel.
        await reader.cancel().catch(() => undefined);
      },
    },
    // Read only when asked, so that a slow reader is not taken for a stall.
    { highWaterMark: 0 },
  );
}

function stalled(ms: number): ModelError {
  return new ModelError(
    'server',
    `The model's reply stopped for ${ms / 1000} seconds before its end. Try ` +
      'again, or raise AGENT_TIMEOUT if the model is a slow one.',
  );
}
