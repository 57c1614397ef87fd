import type { SSEStreamingApi } from 'hono/streaming';

const beatEveryMs = 15_000;

/**
 * Runs `work` with a signal that aborts when the client goes away. Meanwhile it
 * sends a comment now and then, since a proxy cuts a connection that is silent.
 */
export async function keepOpen(
  stream: SSEStreamingApi,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const gone = new AbortController();
  stream.onAbort(() => gone.abort());

  const timer = setInterval(() => stream.write(':\n\n'), beatEveryMs);

  try {
    await work(gone.signal);
  } finally {
    clearInterval(timer);
  }
}
