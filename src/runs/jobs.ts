// A job is only a reminder to look at the table of runs. It can come late, come
// twice or be lost, and every run is still carried out, in order.

import { carryOut, type Engine } from './carryOut.ts';
import { firstInLine, lineOf } from './line.ts';
import type { Queue } from './queue.ts';
import { findRun, unfinishedRuns } from './runTable.ts';

/** Carries out the first run in the line of run `id`, then queues the next. */
export async function doJob(
  id: string,
  engine: Engine,
  queue: Queue,
): Promise<void> {
  const named = await findRun(id);
  const first = named && (await firstInLine(named));
  if (!first) return;

  await carryOut(first.id, engine);

  // To the back of the queue, so that a busy thread cannot keep a worker.
  const next = await firstInLine(first);
  if (next) await queue.add(next);
}

/** Queues the oldest unfinished run of each line, in case its job was lost. */
export async function sweep(queue: Queue): Promise<void> {
  const seen = new Set<string>();

  for (const run of await unfinishedRuns()) {
    if (seen.has(lineOf(run))) continue;

    seen.add(lineOf(run));
    await queue.add(run);
  }
}
