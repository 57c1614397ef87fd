// What a person can do to a run that is under way. Each only changes its row:
// hand the run to a queue afterwards.

import { AgentError } from '../errors.ts';
import type { Decisions } from '../types.ts';
import { changeRun } from './changeRun.ts';
import { isOver, type Run } from './run.ts';
import { newestRuns } from './runTable.ts';

/** The run is not in a state for that. Nothing was changed. */
export class Refused extends AgentError {}

/** Notes a yes, a no or an answer. The run goes on once it has them all. */
export function decide(
  id: string,
  pendingId: string,
  decision: Decisions[string],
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
      state: pending.length
        ? { status: 'paused', pending }
        : { status: 'queued' },
    };
  });
}

/** Queues a run that ended early, to carry on from what it had saved. */
export function resume(id: string): Promise<Run | undefined> {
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
  return changeRun(id, async ({ status, attempt }) => {
    if (isOver(status)) throw new Refused(`The run is already ${status}.`);
    if (status === 'cancelling') return {};

    return { state: { status: attempt === 0 ? 'cancelled' : 'cancelling' } };
  });
}
