import { setImmediate as tick } from 'node:timers/promises';
import { runAgent } from '#agent/agent.ts';
import type { Engine } from '#agent/runs/carryOut.ts';
import { addRun, changeRun } from '#agent/runs/changeRun.ts';
import { doJob, sweep } from '#agent/runs/jobs.ts';
import type { Queue } from '#agent/runs/queue.ts';
import type { Run, State } from '#agent/runs/run.ts';
import { findRun } from '#agent/runs/runTable.ts';
import { watchRun } from '#agent/runs/watch.ts';
import { type Check, check, mustEqual } from '../../course/check/check.ts';
import { fakeTool } from '../../course/check/props.ts';

const inSweep = 'runs/jobs.ts sweep';
const inDoJob = 'runs/jobs.ts doJob';

/** Stores a run, as a server would, and tells no queue. */
async function accept(
  thread: string,
  message: string,
  state?: State,
): Promise<Run> {
  const run = await addRun('me', { thread, message });
  if (state) await changeRun(run.id, async () => ({ state }));

  return run;
}

/** A queue and an engine that only note what they are handed. */
function scene(): {
  queue: Queue;
  engine: Engine;
  queued: string[];
  done: unknown[];
} {
  const queued: string[] = [];
  const done: unknown[] = [];

  const queue: Queue = {
    async add({ request }) {
      await tick();
      queued.push('thread' in request ? request.message : request.workflow);
    },
    close: async () => undefined,
  };
  const engine: Engine = {
    async respond({ userMessage }) {
      done.push(userMessage);
      return { status: 'done', text: 'Done.' };
    },
  };
  return { queue, engine, queued, done };
}

export const checks: Check[] = [
  check('A sweep finds the runs that need a worker', inSweep, async () => {
    const { queue, queued } = scene();
    await accept('a', 'never started');
    await accept('b', 'its worker died', { status: 'running' });
    await accept('c', 'finished', { status: 'done' });
    await accept('d', 'waits for a person', { status: 'paused', pending: [] });

    await sweep(queue);

    mustEqual(
      queued.toSorted(),
      ['its worker died', 'never started'],
      'Await `queue.add`, and choose from all of `unfinishedRuns()`. A run that says `running` may have lost its worker.',
    );
  }),

  check('A sweep queues one run of each line', inSweep, async () => {
    const { queue, queued } = scene();
    await accept('a', 'a1');
    await accept('b', 'b1');
    await accept('a', 'a2');
    await addRun('bo', { thread: 'a', message: 'bo1' });
    await addRun('me', { workflow: 'plan', input: 1 });
    await addRun('me', { workflow: 'plan', input: 2 });

    await sweep(queue);

    mustEqual(
      queued.toSorted(),
      ['a1', 'b1', 'bo1', 'plan', 'plan'],
      'Queue only the oldest run for each `lineOf(run)`.',
    );
  }),

  check('A job does one run, and queues the next', inDoJob, async () => {
    const { queue, engine, queued, done } = scene();
    const first = await accept('a', 'a1');
    await accept('b', 'b1');
    await accept('a', 'a2');
    await accept('a', 'a3');

    await doJob(first.id, engine, queue);

    mustEqual(done, ['a1'], 'Carry out one run, and leave the rest to others.');
    mustEqual(
      queued,
      ['a2'],
      'When the run has ended, queue whichever is first in its line by then, and await that.',
    );
  }),

  check('A job that comes early starts at the front', inDoJob, async () => {
    const { queue, engine, done } = scene();
    await accept('a', 'a1');
    const second = await accept('a', 'a2');

    await doJob(second.id, engine, queue);

    mustEqual(
      done,
      ['a1'],
      'The job named a2. Carry out the first in line, not the run that the job names.',
    );
  }),

  check('A job that comes late moves the line on', inDoJob, async () => {
    const { queue, engine, queued, done } = scene();
    const old = await accept('a', 'a1', { status: 'done' });
    await accept('a', 'a2');

    await doJob(old.id, engine, queue);

    mustEqual(done, ['a2'], 'a1 is over, so a2 is the first in its line.');
    mustEqual(queued, [], 'The line is empty now, so queue nothing.');
  }),

  check('The next in line may be the same run', inDoJob, async () => {
    const { queue, queued } = scene();
    const { id } = await accept('a', 'a1');
    const engine: Engine = {
      respond: async () => ({ status: 'paused', pending: [] }),
    };

    const stopWatching = watchRun(id, (now) => {
      if (now?.status !== 'paused') return;

      void changeRun(id, async () => ({ state: { status: 'queued' } }));
    });
    await doJob(id, engine, queue).finally(stopWatching);

    mustEqual(
      queued,
      ['a1'],
      'a1 paused, and was answered at once. Queue what `firstInLine` gives, even the run that you just carried out.',
    );
  }),

  check('A job with nothing to do ends quietly', inDoJob, async () => {
    const { queue, engine, queued, done } = scene();
    const paused = await accept('a', 'a1', { status: 'paused', pending: [] });

    await doJob(paused.id, engine, queue);
    await doJob('a run that was forgotten', engine, queue);

    mustEqual([...done, ...queued], [], 'No run here needs a worker.');
  }),

  check('A job that comes twice pays once', inDoJob, async ({ server }) => {
    server.play({ calls: [{ name: 'look' }] }, 'Done.');
    const tools = [fakeTool('look')];
    const engine: Engine = { respond: (turn) => runAgent({ ...turn, tools }) };
    const { queue } = scene();
    const { id } = await accept('a', 'Look.');

    await Promise.all([doJob(id, engine, queue), doJob(id, engine, queue)]);

    mustEqual(
      [(await findRun(id))?.status, server.requests.length],
      ['done', 2],
      'Two workers had one job. Await `carryOut`, which lets only one do it. Here are the status and the number of model calls.',
    );
  }),
];
