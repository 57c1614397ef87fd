// A paused run can be answered from the command line, which knows nothing of
// the run's row. The thread, or the stored workflow, has the truth.

import { findWorkflowRun } from '../workflow/runTable.ts';
import { isStillWaiting } from './agentRun.ts';
import { type Change, changeRun } from './changeRun.ts';
import type { Queue } from './queue.ts';
import { type Entry, needsWork, type Run } from './run.ts';

const queued: Change = { state: { status: 'queued' } };

/** Updates a run that was answered elsewhere. Undefined if it was not. */
export async function catchUp(run: Run): Promise<Run | undefined> {
  const change = await missedChange(run);
  if (!change) return undefined;

  return changeRun(run.id, async ({ events }) =>
    events === run.events ? change : undefined,
  );
}

/** The run as it now stands. It is queued if catching up has left work to do. */
export async function upToDate(run: Run, queue: Queue): Promise<Run> {
  const newer = await catchUp(run);
  if (newer && needsWork(newer.status)) await queue.add(newer);

  return newer ?? run;
}

async function missedChange(run: Run): Promise<Change | undefined> {
  const { id, user, request, state } = run;
  if (state.status !== 'paused') return undefined;

  const asked = state.pending.map((item) => item.id);

  // The next attempt reads from the thread what has happened since.
  if ('thread' in request) {
    const thread = { user, name: request.thread };
    const isCurrent = await isStillWaiting(thread, id, asked);

    return isCurrent ? undefined : queued;
  }

  const stored = await findWorkflowRun(user, id);
  if (!stored) return undefined;

  const { state: now, steps = [] } = stored;
  if (now.status === 'running') return queued;

  if (now.status === 'paused') {
    const waiting = now.pending.map((item) => item.id);
    if (asked.every((each) => waiting.includes(each))) return undefined;
  }

  const entries = steps.map(
    (step): Entry => ({ event: { type: 'step', ...step } }),
  );
  return { state: now, entries };
}
