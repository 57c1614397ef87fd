// Reading runs and their events. `changeRun.ts` does the writing.

import { openSql, type Queries, type Sql, type Value } from '../store/sql.ts';
import type { Thread } from '../types.ts';
import type { NumberedEvent, Progress, Run } from './run.ts';

// `id` is the order in which runs were accepted. A workflow has no thread.
const tables = `
  CREATE TABLE IF NOT EXISTS runs (
    id INTEGER PRIMARY KEY,
    run_id TEXT NOT NULL UNIQUE,
    user_id TEXT NOT NULL,
    thread TEXT,
    status TEXT NOT NULL,
    events INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    changed_at TEXT NOT NULL,
    body TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS runs_by_user ON runs (user_id, id);
  CREATE INDEX IF NOT EXISTS runs_by_thread ON runs (user_id, thread, id);
  CREATE INDEX IF NOT EXISTS runs_open ON runs (user_id, thread, id)
    WHERE status IN ('queued', 'running', 'cancelling', 'paused');
  CREATE TABLE IF NOT EXISTS run_events (
    run_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    user_id TEXT NOT NULL,
    body TEXT NOT NULL,
    detail TEXT,
    PRIMARY KEY (run_id, number))`;

// Spelled as the index spells it, so that the database uses the index.
const isOpen = "status IN ('queued', 'running', 'cancelling', 'paused')";

export function openRuns(): Promise<Sql> {
  return openSql(tables);
}

export async function findRun(
  id: string,
  tx?: Queries,
): Promise<Run | undefined> {
  return (await select('run_id = ?', [id], tx))[0];
}

/** A user's newest runs, or one thread's. The newest is first. */
export function newestRuns(
  user: string,
  thread: string | undefined,
  count: number,
  tx?: Queries,
): Promise<Run[]> {
  const newest = 'ORDER BY runs.id DESC LIMIT ?';

  return thread === undefined
    ? select(`user_id = ? ${newest}`, [user, count], tx)
    : select(`user_id = ? AND thread = ? ${newest}`, [user, thread, count], tx);
}

/** A thread's first run that needs a worker, and any paused one before it. */
export async function headOfThread(
  { user, name }: Thread,
  last: string,
): Promise<{ paused?: Run; next?: Run }> {
  const where = `user_id = ? AND thread = ? AND ${isOpen}
    AND runs.id <= (SELECT id FROM runs WHERE run_id = ?)
    ORDER BY runs.id LIMIT 2`;

  // Starting a run ends the pause before it, so there is at most one.
  const [first, second] = await select(where, [user, name, last]);

  return first?.status === 'paused'
    ? { paused: first, next: second }
    : { next: first };
}

/** Every run that a worker still owes something, oldest first. */
export function unfinishedRuns(): Promise<Run[]> {
  return select(`${isOpen} AND status <> 'paused' ORDER BY runs.id`, []);
}

export function pausedRuns(): Promise<Run[]> {
  return select(`${isOpen} AND status = 'paused'`, []);
}

const progress = 'run_id AS id, status, events, attempt';

export async function progressOf(id: string): Promise<Progress | undefined> {
  const sql = await openRuns();
  const query = `SELECT ${progress} FROM runs WHERE run_id = ?`;

  return (await sql.all<Progress>(query, [id]))[0];
}

/** The same for many runs, in one query for each 500. */
export async function progressOfAll(ids: string[]): Promise<Progress[]> {
  const sql = await openRuns();
  const found: Progress[] = [];

  // A query's text is compiled and kept, so a short list is filled with nulls.
  const places = Array.from({ length: 500 }, () => '?');
  const query = `SELECT ${progress} FROM runs WHERE run_id IN (${places})`;

  for (let start = 0; start < ids.length; start += places.length) {
    const values = places.map((_, index) => ids[start + index] ?? null);
    found.push(...(await sql.all<Progress>(query, values)));
  }
  return found;
}

/** The next few hundred of a run's events after number `after`, in order. */
export async function readEvents(
  id: string,
  after: number,
): Promise<NumberedEvent[]> {
  const sql = await openRuns();

  const rows = await sql.all<{ number: number; body: string }>(
    `SELECT number, body FROM run_events
     WHERE run_id = ? AND number > ? ORDER BY number LIMIT 200`,
    [id, after],
  );
  return rows.map(({ number, body }) => ({ number, ...JSON.parse(body) }));
}

async function select(
  where: string,
  values: Value[],
  tx?: Queries,
): Promise<Run[]> {
  const sql = tx ?? (await openRuns());

  const rows = await sql.all<Progress & { body: string }>(
    `SELECT ${progress}, body FROM runs WHERE ${where}`,
    values,
  );
  return rows.map(({ body, ...columns }) => ({
    ...JSON.parse(body),
    ...columns,
  }));
}
