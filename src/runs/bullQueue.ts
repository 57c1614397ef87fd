// The queue that machines share: BullMQ, in the same Postgres as the runs.

import { createHash } from 'node:crypto';
import type { EventEmitter } from 'node:events';
import * as bull from 'bullmq';
import { AgentError, codeOf, messageOf } from '../errors.ts';
import type { Engine } from './carryOut.ts';
import { doJob, sweep } from './jobs.ts';
import { lineOf } from './line.ts';
import type { Queue } from './queue.ts';
import type { Run } from './run.ts';
import { openRuns } from './runTable.ts';

const queueName = 'runs';
const runsAtOnce = 25;
const sweepEveryMs = 10_000;

// A job goes to another worker once its own has been silent for ten seconds.
// If that one was only slow, no harm is done: it still has the thread's lock.
const workerOptions = {
  concurrency: runsAtOnce,
  lockDuration: 10_000,
  stalledInterval: 5000,
  // `carryOut` counts the crashes, and fails a run that causes too many.
  maxStalledCount: 1_000_000,
};

/** Hands runs to the workers, and carries out none itself. */
export async function bullQueue(
  url: string,
  onError: (error: unknown) => void,
): Promise<Queue> {
  // A wrong URL is best explained by the store.
  await openRuns();

  const queue = new bull.Queue(
    queueName,
    { connection: connectionTo(url) },
    bull.createPostgresBackend,
  );
  queue.on('error', onError);
  await whenReady(queue);

  async function add(run: Run): Promise<void> {
    const line = createHash('sha256').update(lineOf(run)).digest('hex');

    // A line has one job under way and at most one to follow, so no worker
    // sits waiting for a thread that another has.
    const options = {
      deduplication: { id: line, keepLastIfActive: true },
      removeOnComplete: true,
      removeOnFail: true,
    };

    // The run is stored, so if this fails, the next sweep will find it.
    await queue.add('run', run.id, options).catch(onError);
  }

  return { add, close: () => queue.close() };
}

/** The same queue, with this process as one of its workers. */
export async function bullWorker(url: string, engine: Engine): Promise<Queue> {
  let last = '';

  // While the database is away, the same error comes many times a second.
  function report(error: unknown): void {
    const problem = error instanceof AgentError ? error : explained(error);

    if (problem.message !== last) engine.onBug?.(problem);
    last = problem.message;
  }

  const queue = await bullQueue(url, report);

  const worker = new bull.Worker(
    queueName,
    (job) => doJob(job.data, engine, queue),
    { ...workerOptions, connection: connectionTo(url) },
    bull.createPostgresBackend,
  );
  worker.on('error', report);
  worker.on('failed', (_, error) => engine.onBug?.(error));
  await whenReady(worker);

  let sweeping = sweep(queue).catch(report);
  const timer = setInterval(() => {
    sweeping = sweeping.then(() => sweep(queue)).catch(report);
  }, sweepEveryMs);

  return {
    add: queue.add,

    async close() {
      clearInterval(timer);
      await Promise.all([worker.close(), sweeping]);
      await queue.close();
    },
  };
}

// BullMQ never gets over a failed start, so the program must not go on.
async function whenReady(part: {
  waitUntilReady(): Promise<unknown>;
}): Promise<void> {
  await part.waitUntilReady().catch((error: unknown) => {
    throw explained(error);
  });
}

function connectionTo(url: string): bull.PostgresConnectionOptions {
  return {
    connectionString: url,
    migrate: true,
    max: 3,
    keepAlive: true,
    // Unheard, an error while BullMQ checks its tables would end the process.
    onConnect: (client: EventEmitter) => client.on('error', () => undefined),
  };
}

function explained(error: unknown): AgentError {
  return new AgentError(
    `Trouble with the queue: ${messageOf(error) || codeOf(error)}`,
  );
}
