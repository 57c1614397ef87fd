// Nothing tells a server that one of its paused runs has been answered from the
// command line, so it keeps looking.

import { setTimeout as sleep } from 'node:timers/promises';
import { openStore } from '../store/store.ts';
import { findWorkflowRun } from '../workflow/runTable.ts';
import { upToDate } from './catchUp.ts';
import type { Queue } from './queue.ts';
import { pausedRuns } from './runTable.ts';

const lookEveryMs = 1000;

/** Keeps every paused run up to date, until `signal` aborts. */
export async function watchPaused(
  queue: Queue,
  signal: AbortSignal,
): Promise<void> {
  let checked = new Set<string>();

  for (;;) {
    await sleep(lookEveryMs, undefined, { signal }).catch(() => undefined);
    if (signal.aborted) return;

    // A request for the run meets the same fault, and has somebody to tell.
    checked = await look(queue, checked).catch(() => checked);
  }
}

/** Gives what it has checked, so that a thread is read only if it has grown. */
async function look(queue: Queue, before: Set<string>): Promise<Set<string>> {
  const checked = new Set<string>();
  const threadsOf = new Map<string, Map<string, number>>();

  for (const run of await pausedRuns()) {
    const { id, user, request } = run;
    let stage: unknown;

    if ('thread' in request) {
      if (!threadsOf.has(user)) {
        threadsOf.set(user, await (await openStore()).listThreads(user));
      }
      stage = threadsOf.get(user)?.get(request.thread);
    } else {
      const state = (await findWorkflowRun(user, id))?.state;

      // Wait to see how it ends. To queue it now would repeat a step that fails.
      if (state?.status === 'running') continue;
      stage = state;
    }

    const mark = JSON.stringify([id, run.state, stage]);
    if (!before.has(mark)) await upToDate(run, queue);
    checked.add(mark);
  }
  return checked;
}
