// Getting runs done in order, in whichever process is free to.

import { openMemory } from '../memory.ts';
import type { Thread } from '../types.ts';
import { withRunLock } from '../workflow/runTable.ts';
import { movedOn } from './agentRun.ts';
import { attempt, type Engine } from './attempt.ts';
import { catchUp } from './catchUp.ts';
import { changeRun } from './changeRun.ts';
import { closeCalls } from './closeCalls.ts';
import { type Entry, needsWork, type Run, type State } from './run.ts';
import { findRun, headOfThread } from './runTable.ts';

export type { Engine };

/**
 * Takes a run on until it is over or paused, after any that its thread accepted
 * earlier. Any process may call this, at any time and any number of times. It
 * throws only if the run's state could not be saved: then call it again.
 */
export async function carryOut(id: string, engine: Engine): Promise<void> {
  const run = await findRun(id);
  if (!run || !needsWork(run.status)) return;

  const { user, request } = run;
  if ('thread' in request) {
    return workThrough({ user, name: request.thread }, id, engine);
  }

  await withRunLock({ user, runId: `attempt at ${id}` }, () =>
    attempt(id, engine),
  );
}

/** The order comes from the table, so it holds however a queue deals runs out. */
async function workThrough(
  thread: Thread,
  last: string,
  engine: Engine,
): Promise<void> {
  async function takeNext(): Promise<boolean> {
    const { paused, next } = await headOfThread(thread, last);
    if (!next) return false;

    if (paused) {
      // One that was answered elsewhere, or just in time, still goes first.
      const isStopped = !(await catchUp(paused)) && (await stop(paused));
      if (!isStopped) return true;
    }

    await attempt(next.id, engine);
    return next.id !== last;
  }

  const memory = openMemory(thread, (reason) => {
    sayWhyQueued(last, reason).catch((error) => engine.onBug?.(error));
  });
  while (await memory.takeTurn(takeNext));
}

/** Ends a run that a newer one has overtaken. False if it is paused no more. */
async function stop(run: Run): Promise<boolean> {
  const state: State = { status: 'stopped', reason: movedOn };
  const stopped = await changeRun(run.id, async ({ status }) =>
    status === 'paused' ? { state, decisions: {} } : undefined,
  );

  if (stopped) await closeCalls(stopped);
  return stopped !== undefined;
}

async function sayWhyQueued(id: string, text: string): Promise<void> {
  const entries: Entry[] = [{ event: { type: 'notice', text } }];

  await changeRun(id, async ({ status }) =>
    status === 'queued' ? { entries } : undefined,
  );
}
