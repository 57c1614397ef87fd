// Every write to a run. A change and its events are saved together, with the
// keys taken out, and only then does anybody hear of them.

import { randomUUID } from 'node:crypto';
import type { Queries } from '../store/sql.ts';
import { maskData } from '../text/secrets.ts';
import type { Entry, Run, RunRequest } from './run.ts';
import { findRun, openRuns } from './runTable.ts';
import { announce } from './watch.ts';

const keptDays = 14;

export interface Change
  extends Partial<Pick<Run, 'state' | 'decisions' | 'attempt' | 'crashes'>> {
  /** Events to add. A new `state` adds one of its own, after these. */
  entries?: Entry[];
}

/** Stores a new run, as `queued`. It is not handed to any queue. */
export async function addRun(user: string, given: RunRequest): Promise<Run> {
  const request = maskData(given);
  const entries: Entry[] = [{ event: { type: 'status', status: 'queued' } }];

  if (request !== given) {
    const text = 'Your request held a key, which was replaced by [secret].';
    entries.push({ event: { type: 'notice', text } });
  }

  const run: Run = {
    id: randomUUID(),
    status: 'queued',
    events: entries.length,
    attempt: 0,
    user,
    request,
    state: { status: 'queued' },
    asked: [],
    decisions: {},
    crashes: 0,
    messagesTold: 0,
    createdAt: new Date().toISOString(),
  };
  const thread = 'thread' in request ? request.thread : null;

  await (await openRuns()).transaction(async (tx) => {
    await tx.run(
      `INSERT INTO runs
         (status, events, attempt, changed_at, body, run_id, user_id, thread)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
      [...columnsOf(run), user, thread],
    );
    await addEvents(tx, run, entries);
  });
  return run;
}

/**
 * Saves what `choose` makes of a run, with no other writer in between. Gives
 * the changed run, or undefined if there is no such run or no change.
 */
export async function changeRun(
  id: string,
  choose: (run: Run, tx: Queries) => Promise<Change | undefined>,
): Promise<Run | undefined> {
  const changed = await (await openRuns()).transaction(async (tx) => {
    const old = await findRun(id, tx);
    const change = old && (await choose(old, tx));

    return change && save(tx, old, maskData(change));
  });

  if (changed) announce(changed);
  return changed;
}

/** Deletes, with their events, the runs that ended over `keptDays` ago. */
export async function deleteOldRuns(): Promise<void> {
  const before = new Date(Date.now() - keptDays * 86_400_000).toISOString();
  const old = `changed_at < ?
    AND status IN ('done', 'stopped', 'failed', 'cancelled')`;

  await (await openRuns()).transaction(async (tx) => {
    await tx.run(
      `DELETE FROM run_events
       WHERE run_id IN (SELECT run_id FROM runs WHERE ${old})`,
      [before],
    );
    await tx.run(`DELETE FROM runs WHERE ${old}`, [before]);
  });
}

async function save(tx: Queries, old: Run, change: Change): Promise<Run> {
  const { entries: given = [], ...fields } = change;
  const { state } = change;

  const entries = [...given];
  if (state) entries.push({ event: { type: 'status', ...state } });

  const told = entries.filter(({ event }) => 'message' in event);
  const pausesNow = state?.status === 'paused' && old.status !== 'paused';

  const run: Run = {
    ...old,
    ...fields,
    asked: pausesNow ? state.pending.map((item) => item.id) : old.asked,
    status: state?.status ?? old.status,
    crashes: entries.some(isHeadway) ? 0 : (fields.crashes ?? old.crashes),
    events: old.events + entries.length,
    messagesTold: old.messagesTold + told.length,
  };

  await tx.run(
    `UPDATE runs
     SET status = ?, events = ?, attempt = ?, changed_at = ?, body = ?
     WHERE run_id = ?`,
    columnsOf(run),
  );
  await addEvents(tx, run, entries);

  return run;
}

/** Something was saved that no later attempt will have to do again. */
function isHeadway({ event }: Entry): boolean {
  return (
    'message' in event || (event.type === 'step' && event.status === 'done')
  );
}

function columnsOf(run: Run): (string | number)[] {
  const { id, status, events, attempt, ...body } = run;
  const now = new Date().toISOString();

  return [status, events, attempt, now, JSON.stringify(body), id];
}

/** Numbers the entries so that the last is `run.events`. */
async function addEvents(
  tx: Queries,
  run: Run,
  entries: Entry[],
): Promise<void> {
  let number = run.events - entries.length;

  for (const { event, detail } of entries) {
    await tx.run(
      `INSERT INTO run_events (run_id, number, user_id, body, detail)
       VALUES (?, ?, ?, ?, ?)`,
      [
        run.id,
        ++number,
        run.user,
        JSON.stringify(event),
        JSON.stringify(detail) ?? null,
      ],
    );
  }
}
