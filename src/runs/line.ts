// Runs that must go one at a time stand in a line. Each thread has one, and a
// workflow's run is alone in its own.

import { needsWork, type Run } from './run.ts';
import { findRun, headOfThread, newestRuns } from './runTable.ts';

/** A name that two runs share only if they are in the same line. */
export function lineOf({ id, user, request }: Run): string {
  return 'thread' in request ? JSON.stringify([user, request.thread]) : id;
}

/** The oldest run in this one's line that needs a worker, as things are now. */
export async function firstInLine(run: Run): Promise<Run | undefined> {
  const { id, user, request } = run;

  if ('thread' in request) {
    const [last = run] = await newestRuns(user, request.thread, 1);

    return (await headOfThread({ user, name: request.thread }, last.id)).next;
  }

  const now = await findRun(id);
  return now && needsWork(now.status) ? now : undefined;
}
