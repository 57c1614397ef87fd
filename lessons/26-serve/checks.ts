import {
  setTimeout as sleep,
  setImmediate as tick,
} from 'node:timers/promises';
import { Hono } from 'hono';
import { SSEStreamingApi } from 'hono/streaming';
import { acceptRun, streamEvents } from '#agent/apps/server/live.ts';
import { addRun, changeRun } from '#agent/runs/changeRun.ts';
import { follow } from '#agent/runs/follow.ts';
import type { NumberedEvent, Run, State } from '#agent/runs/run.ts';
import { findRun } from '#agent/runs/runTable.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { replace } from '../../course/check/replace.ts';

const request = { thread: 'web', message: 'Hello' };
const done: State = { status: 'done', text: 'Hi.' };
const never = new AbortController().signal;

/** Adds `count` events to a run, and one more for a new state. */
async function grow(run: Run, count: number, state?: State): Promise<Run> {
  const event = { type: 'text', text: 'two\nlines' } as const;
  const entries = Array.from({ length: count }, () => ({ event }));
  const change = state ? { entries, state } : { entries };

  return (await changeRun(run.id, async () => change)) as Run;
}

/** A run with events 1 to `count`, the last of which ends it. */
async function finished(count: number): Promise<Run> {
  return grow(await addRun('me', request), count - 2, done);
}

async function numbersOf(
  events: AsyncIterable<NumberedEvent>,
): Promise<number[]> {
  const numbers: number[] = [];

  for await (const { number } of events) {
    must(
      !numbers.includes(number),
      `Event ${number} came twice. Go on from the last one that you gave.`,
    );
    numbers.push(number);
  }
  return numbers;
}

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

const inFollow = 'runs/follow.ts follow';
const inStream = 'apps/server/live.ts streamEvents';

export const checks: Check[] = [
  check('It gives the stored events after a number', inFollow, async () => {
    const { id } = await finished(4);

    mustEqual(
      await numbersOf(follow(id, 0, never)),
      [1, 2, 3, 4],
      'A run that is over still has events. Give them all before you end.',
    );
    mustEqual(
      await numbersOf(follow(id, 2, never)),
      [3, 4],
      'With `after` as 2, the first event to give is number 3.',
    );
  }),

  check('It gives more events than one read holds', inFollow, async () => {
    const { id } = await finished(250);

    mustEqual(
      (await numbersOf(follow(id, 0, never))).length,
      250,
      '`readEvents` gives at most 200. Read again until you have caught up.',
    );
  }),

  check('It waits for new events, through a pause', inFollow, async () => {
    const run = await addRun('me', request);
    await grow(run, 0, { status: 'paused', pending: [] });

    const next = follow(run.id, 2, never).next();
    await Promise.race([next, sleep(20)]);
    await grow(run, 0, done);

    mustEqual(
      (await next).value?.number,
      3,
      'The run is not over, so wait for its next event, and give that.',
    );
  }),

  check('It misses nothing while its reader is slow', inFollow, async () => {
    const run = await addRun('me', request);
    const events = follow(run.id, 0, never);

    await events.next();
    await grow(run, 1, done);

    mustEqual(
      await numbersOf(events),
      [2, 3],
      'The run ended while event 1 was being sent. Look for more events ' +
        'before you decide that it is over.',
    );
  }),

  check('It ends on the signal, or with no such run', inFollow, async () => {
    mustEqual(
      await numbersOf(follow('no-such-run', 0, never)),
      [],
      'There is no such run, so end with no events.',
    );

    const { id } = await addRun('me', request);
    const leaving = new AbortController();
    const next = follow(id, 1, leaving.signal).next();
    await tick();
    leaving.abort();

    must((await next).done, 'The signal has aborted, so end.');
  }),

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
