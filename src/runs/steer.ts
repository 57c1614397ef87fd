// What a person can do to a run that is under way. None of these carries the
// run on: hand it to a queue afterwards.

import { isDeepStrictEqual } from 'node:util';
import { openCalls } from '../approval.ts';
import { AgentError } from '../errors.ts';
import { resultOf } from '../history.ts';
import { openMemory } from '../memory.ts';
import { ticketOf } from '../ticket.ts';
import { toolResult } from '../toolResult.ts';
import type { Decisions, Memory } from '../types.ts';
import { cancelRun } from '../workflow/runs.ts';
import { cancelled, findWorkflowRun } from '../workflow/runTable.ts';
import { catchUp } from './catchUp.ts';
import { changeRun } from './changeRun.ts';
import { closeCalls } from './closeCalls.ts';
import { isOver, type Run } from './run.ts';
import { findRun, newestRuns } from './runTable.ts';
import { watchRun } from './watch.ts';

/** The run is not in a state for that. */
export class Refused extends AgentError {}

/** Notes a yes, a no or an answer. The run goes on once it has them all. */
export function decide(
  id: string,
  pendingId: string,
  decision: Decisions[string],
): Promise<Run | undefined> {
  return steering(id, async (_run, memory) => {
    const log = (await memory?.getMessages()) ?? [];
    const isNo = decision === false;
    const denied = openCalls(log).find(
      (call) => isNo && ticketOf(call) === pendingId && !resultOf(log, call),
    );

    // A no must not wait in the row, where the command line cannot see it. One
    // that is meant for a workflow or a tool gets there only by running it.
    const run = await note(id, pendingId, decision, isNo && !denied);

    if (run && denied) {
      const result = toolResult(denied, 'Not run: the user denied it.');
      await memory?.addMessages([result]);
    }
    return run;
  });
}

function note(
  id: string,
  pendingId: string,
  decision: Decisions[string],
  goesOnNow: boolean,
): Promise<Run | undefined> {
  return changeRun(id, async ({ state, decisions }) => {
    const waiting = state.status === 'paused' ? state.pending : [];
    const item = waiting.find((each) => each.id === pendingId);

    if (!item) {
      throw new Refused(
        `The run is ${state.status}, and not waiting for that.`,
      );
    }
    if (item.question && decision === true) {
      throw new Refused('That is a question. Answer it, or deny it.');
    }
    if (!item.question && typeof decision === 'object') {
      throw new Refused('That is not a question. Approve it, or deny it.');
    }

    const pending = waiting.filter((each) => each !== item);
    return {
      decisions: { ...decisions, [pendingId]: decision },
      state:
        pending.length > 0 && !goesOnNow
          ? { status: 'paused', pending }
          : { status: 'queued' },
    };
  });
}

/** Queues a run that ended early, to carry on from what it had saved. */
export async function resume(id: string): Promise<Run | undefined> {
  const run = await findRun(id);
  const stored = run && (await findWorkflowRun(run.user, id));

  if (isDeepStrictEqual(stored?.state, cancelled)) {
    throw new Refused('The workflow was cancelled for good. Start a new run.');
  }

  return changeRun(id, async ({ status, user, request }, tx) => {
    if (!isOver(status) || status === 'done') {
      throw new Refused(
        `The run is ${status}. Only one that has failed, stopped or been ` +
          'cancelled can be resumed.',
      );
    }

    if ('thread' in request) {
      const [newest] = await newestRuns(user, request.thread, 1, tx);
      if (newest?.id !== id) {
        throw new Refused('Its thread has a newer run. Start another instead.');
      }
    }
    return { state: { status: 'queued' } };
  });
}

/** Whoever has the run, or takes it next, stops it and tidies its thread. */
export function cancel(id: string): Promise<Run | undefined> {
  return steering(id, async (before, memory) => {
    const run = await changeRun(id, async ({ status, attempt }) => {
      if (isOver(status)) throw new Refused(`The run is already ${status}.`);
      if (status === 'cancelling') return {};

      return { state: { status: attempt === 0 ? 'cancelled' : 'cancelling' } };
    });

    // What it was waiting for must not be answerable from the command line.
    if (memory) await closeCalls(before);
    else if (before.status === 'paused' && 'workflow' in before.request) {
      await cancelRun(before.user, id);
    }
    return run;
  });
}

/**
 * Makes a change to a run that is up to date. If it is paused in a thread, the
 * change is given that thread's `memory`, and has its turn.
 */
async function steering(
  id: string,
  change: (run: Run, memory?: Memory) => Promise<Run | undefined>,
): Promise<Run | undefined> {
  const run = await findRun(id);
  if (!run) return undefined;

  const { user, request } = run;
  if (run.status !== 'paused' || !('thread' in request)) {
    return change((await catchUp(run)) ?? run);
  }

  // If the run goes on meanwhile, it may keep the turn for minutes.
  const wentOn = new AbortController();
  const stopWatching = watchRun(id, (now) => {
    if (now?.status !== 'paused') wentOn.abort();
  });

  const memory = openMemory({ user, name: request.thread });
  let hadTurn = false;

  try {
    return await memory.takeTurn(async () => {
      hadTurn = true;
      const now = await findRun(id);

      return now && change((await catchUp(now)) ?? now, memory);
    }, wentOn.signal);
  } catch (error) {
    if (hadTurn || !wentOn.signal.aborted) throw error;

    return await steering(id, change);
  } finally {
    stopWatching();
  }
}
