// The two halves of a run over HTTP: asking for it, and hearing how it goes.

import type { Context } from 'hono';
import { mainThread } from '../../config.ts';
import { addRun } from '../../runs/changeRun.ts';
import { follow } from '../../runs/follow.ts';
import type { Queue } from '../../runs/queue.ts';
import { isOver, type Run, type RunRequest } from '../../runs/run.ts';
import { openStream } from './openStream.ts';
import { readCount } from './requests.ts';

/** Stores the run, queues it, and answers 202 with its `id` and `status`. */
export async function acceptRun(
  c: Context,
  request: RunRequest,
  queue: Queue,
): Promise<Response> {
  const run = await addRun(mainThread.user, request);
  await queue.add(run);

  return c.json({ id: run.id, status: run.status }, 202);
}

/**
 * Streams a run's events as SSE, each with its number as the `id`, from after
 * the one that the Last-Event-ID header names. Answers 204 if no more can come.
 */
export function streamEvents(c: Context, run: Run): Response {
  const seen = readCount('Last-Event-ID', c.req.header('last-event-id') ?? '0');

  // A browser reconnects whenever a stream ends, until it is given a 204.
  if (isOver(run.status) && seen >= run.events) return c.body(null, 204);

  return openStream(c, async (stream, signal) => {
    for await (const event of follow(run.id, seen, signal)) {
      const data = JSON.stringify(event);

      await stream.writeSSE({ id: String(event.number), data });
    }
  });
}
