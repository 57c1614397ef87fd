import type { Context } from 'hono';
import { type SSEStreamingApi, streamSSE } from 'hono/streaming';

const beatEveryMs = 15_000;

/**
 * Answers with a stream of server-sent events, which ends when `work` does.
 * The signal aborts if the client goes away first.
 */
export function openStream(
  c: Context,
  work: (stream: SSEStreamingApi, signal: AbortSignal) => Promise<void>,
): Response {
  // Nobody would ever read that stream, or close it.
  if (c.req.method === 'HEAD') return c.body(null);

  return streamSSE(c, async (stream) => {
    const gone = new AbortController();
    stream.onAbort(() => gone.abort());

    // A proxy cuts a connection that is silent, so send an empty comment.
    const timer = setInterval(() => stream.write(':\n\n'), beatEveryMs);

    try {
      await work(stream, gone.signal);
    } finally {
      clearInterval(timer);
    }
  });
}
