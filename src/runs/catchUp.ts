// A paused run can be answered from the command line, which knows nothing of
// the run's row. The thread, or the stored workflow, has the truth.

import { findRun as findWorkflowRun } from '../workflow/runTable.ts';
import { isStillWaiting } from './agentRun.ts';
import { changeRun } from './changeRun.ts';
import type { Queue } from './queue.ts';
import { needsWork, type Run, type State } from './run.ts';

/** Updates a run that was answered elsewhere. Undefined if it was not. */
export async function catchUp(run: Run): Promise<Run | undefined> {
  const state = await newerState(run);
  if (!state) return undefined;

  return changeRun(run.id, async ({ events }) =>
    events === run.events ? { state } : undefined,
  );
}

/** The run as it now stands. It is queued if catching up has left work to do. */
export async function upToDate(run: Run, queue: Queue): Promise<Run> {
  const newer = await catchUp(run);
  if (newer && needsWork(newer.status)) await queue.add(newer);

  return newer ?? run;
}

async function newerState(run: Run): Promise<State | undefined> {
  const { id, user, request, state } = run;
  if (state.status !== 'paused') return undefined;

  const asked = state.pending.map((item) => item.id);

  // The next attempt reads from the thread what has happened since.
  if ('thread' in request) {
    const thread = { user, name: request.thread };
    const isCurrent = await isStillWaiting(thread, id, asked);

    return isCurrent ? undefined : { status: 'queued' };
  }

  const stored = (await findWorkflowRun(user, id))?.state;
  if (stored?.status === 'running') return { status: 'queued' };
  if (stored?.status !== 'paused') return stored;

  const waiting = stored.pending.map((item) => item.id);
  return asked.every((each) => waiting.includes(each)) ? undefined : stored;
}
