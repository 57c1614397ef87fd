import { setImmediate as tick } from 'node:timers/promises';
import { Hono } from 'hono';
import { SSEStreamingApi } from 'hono/streaming';
import { acceptRun, streamEvents } from '#agent/apps/server/live.ts';
import { addRun } from '#agent/runs/changeRun.ts';
import type { Run } from '#agent/runs/run.ts';
import { findRun } from '#agent/runs/runTable.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { replace } from '../../course/check/replace.ts';
import { done, finished, grow, request } from './rig.ts';

/** What a handler answers, when it is given a request with these headers. */
async function answerOf(
  handler: (c: Parameters<typeof streamEvents>[0]) => Promise<Response>,
  headers: Record<string, string> = {},
): Promise<Response> {
  const app = new Hono().get('/', handler).onError((error) => {
    throw error;
  });

  return app.request('/', { headers });
}

function listen(run: Run, seen?: number): Promise<Response> {
  const headers = seen ? { 'Last-Event-ID': String(seen) } : undefined;

  return answerOf(async (c) => streamEvents(c, run), headers);
}

function fields(stream: string, name: string): string[] {
  return stream
    .split('\n')
    .filter((line) => line.startsWith(`${name}: `))
    .map((line) => line.slice(name.length + 2));
}

/** Makes each write to a stream take a moment, while `work` lasts. */
async function onSlowLine<T>(
  work: (written: unknown[]) => Promise<T>,
): Promise<T> {
  const { writeSSE } = SSEStreamingApi.prototype;
  const written: unknown[] = [];

  const restore = replace(SSEStreamingApi.prototype, {
    async writeSSE(...args: Parameters<typeof writeSSE>): Promise<void> {
      written.push(args[0].id);
      await tick();
      return writeSSE.apply(this, args);
    },
  });
  return work(written).finally(restore);
}
const inStream = 'apps/server/live.ts streamEvents';

export const handlerChecks: Check[] = [
  check(
    'It stores a run, queues it, and answers at once',
    'apps/server/live.ts acceptRun',
    async () => {
      const queued: (Run | undefined)[] = [];
      const queue = {
        async add({ id }: Run) {
          const stored = await findRun(id);
          await tick();
          queued.push(stored);
        },
        close: async () => undefined,
      };

      const response = await answerOf((c) => acceptRun(c, request, queue));
      mustEqual(response.status, 202, 'Answer 202: accepted, but not done.');
      mustEqual(
        queued.map((run) => [run?.user, run?.request]),
        [['me', request]],
        "Store the request as `mainThread.user`'s, and then await " +
          '`queue.add` with that run, once.',
      );

      const { id, status } = (await response.json()) as Partial<Run>;
      mustEqual(
        { id, status },
        { id: queued[0]?.id, status: 'queued' },
        "Answer with the run's `id` and `status`.",
      );
    },
  ),

  check('It sends each event with its number as id', inStream, async () => {
    const stream = await (await listen(await finished(3))).text();

    mustEqual(
      fields(stream, 'id'),
      ['1', '2', '3'],
      "Give each event's number as its `id`. That is what a client sends back.",
    );
    must(
      fields(stream, 'event').length === 0,
      'Leave `event` out. A browser does not give a named event to `onmessage`.',
    );
    mustEqual(
      fields(stream, 'data').map(
        (data) => /^\{.*\}$/.test(data) && JSON.parse(data),
      )[1],
      { number: 2, type: 'text', text: 'two\nlines' },
      'Give the whole event, as one line of JSON, as `data`.',
    );
  }),

  check('A client that reconnects gets only the rest', inStream, async () => {
    const response = await listen(await finished(4), 2);

    mustEqual(
      fields(await response.text(), 'id'),
      ['3', '4'],
      'The client said that it had event 2, in the Last-Event-ID header.',
    );
  }),

  check('A slow client gets every event', inStream, async () => {
    const run = await finished(3);
    const stream = await onSlowLine(async () => (await listen(run)).text());

    mustEqual(
      fields(stream, 'id'),
      ['1', '2', '3'],
      'The stream closed before its events were written. Await each `writeSSE`.',
    );
  }),

  check('A client that leaves is no longer followed', inStream, async () => {
    const run = await addRun('me', request);

    await onSlowLine(async (written) => {
      await (await listen(run, 1)).body?.cancel();
      await tick();
      await grow(run, 0, done);
      await tick();

      mustEqual(
        written,
        [],
        'The client had gone, and this was written to it. Give `follow` the `signal` from `openStream`.',
      );
    });
  }),

  check('A Last-Event-ID that is no number is refused', inStream, async () => {
    const run = await finished(3);

    await mustThrow(
      () =>
        answerOf(async (c) => streamEvents(c, run), { 'Last-Event-ID': 'two' }),
      'The header said "two". Read it with `readCount`, and let its error out.',
    );
  }),

  check('It answers 204 only when no more can come', inStream, async () => {
    for (const seen of [3, 999]) {
      mustEqual(
        (await listen(await finished(3), seen)).status,
        204,
        `The run ended at event 3, and the client has up to ${seen}. Without a ` +
          '204, a browser would reconnect for ever.',
      );
    }

    const run = await addRun('me', request);
    const response = await listen(run, 1);
    await grow(run, 0, done);

    mustEqual(
      fields(await response.text(), 'id'),
      ['2'],
      'The client had caught up, but the run was still going. Keep it listening.',
    );
  }),
];
