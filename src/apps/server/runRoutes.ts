import { type Context, Hono } from 'hono';
import * as z from 'zod';
import { mainThread } from '../../config.ts';
import type { Engine } from '../../runs/carryOut.ts';
import { upToDate } from '../../runs/catchUp.ts';
import type { Queue } from '../../runs/queue.ts';
import { needsWork, type Run } from '../../runs/run.ts';
import { findRun, newestRuns } from '../../runs/runTable.ts';
import { readSent } from '../../runs/sent.ts';
import { cancel, decide, resume } from '../../runs/steer.ts';
import { acceptRun, streamEvents } from './live.ts';
import {
  checked,
  readBody,
  readCount,
  readRunRequest,
  refuse,
} from './requests.ts';

const listed = 100;
const noSuchRun = 'There is no run with that id.';

const named = z.strictObject({ id: z.string() });
const answered = named.extend({ answer: z.json() });

/** All that lies under /api/runs. */
export function runRoutes(engine: Engine, queue: Queue): Hono {
  const app = new Hono();

  async function runOf(c: Context): Promise<Run> {
    const run = await findRun(c.req.param('id') ?? '');
    if (run?.user !== mainThread.user) refuse(404, noSuchRun);

    return upToDate(run, queue);
  }

  app.post('/', async (c) =>
    acceptRun(c, await readRunRequest(c, engine.workflows), queue),
  );

  app.get('/', async (c) => {
    const thread = c.req.query('thread');
    const stored = await newestRuns(mainThread.user, thread, listed);
    const runs = await Promise.all(stored.map((run) => upToDate(run, queue)));

    return c.json(runs.map(shown));
  });

  app.get('/:id', async (c) => c.json(shown(await runOf(c))));
  app.get('/:id/events', async (c) => streamEvents(c, await runOf(c)));

  app.get('/:id/sent/:number', async (c) => {
    const number = readCount('number', c.req.param('number'));
    const sent = await readSent((await runOf(c)).id, number);

    return c.json(sent ?? refuse(404, `Event ${number} is not a model call.`));
  });

  function steering(
    verb: string,
    change: (run: string, c: Context) => Promise<Run | undefined>,
  ): void {
    app.post(`/:id/${verb}`, async (c) => {
      const { id } = await runOf(c);

      const run = await change(id, c).catch(async (error: unknown) => {
        // It may have been answered elsewhere while the change was waiting.
        const now = await findRun(id);
        if (now && needsWork(now.status)) await queue.add(now);

        throw error;
      });
      if (!run) refuse(404, noSuchRun);

      if (needsWork(run.status)) await queue.add(run);
      return c.json(shown(run), 202);
    });
  }

  steering('approve', async (run, c) => decide(run, await pendingId(c), true));
  steering('deny', async (run, c) => decide(run, await pendingId(c), false));
  steering('resume', resume);
  steering('cancel', cancel);

  steering('answer', async (run, c) => {
    const { id, answer } = await checked(answered, await readBody(c));
    return decide(run, id, { answer });
  });

  return app;
}

async function pendingId(c: Context): Promise<string> {
  return (await checked(named, await readBody(c))).id;
}

function shown({ id, request, state, events, createdAt }: Run): object {
  return { id, ...request, ...state, events, createdAt };
}
