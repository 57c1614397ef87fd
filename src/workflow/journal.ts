import { openSql } from '../store/sql.ts';
import type { Decisions } from '../types.ts';

const tables = `
  CREATE TABLE IF NOT EXISTS journal (
    user_id TEXT NOT NULL,
    run_id TEXT NOT NULL,
    path TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (user_id, run_id, path)
  )`;

/** What one run has finished, by path. It only ever grows. */
export interface Journal {
  /** Everything that has been saved, by this process or an earlier one. */
  entries: ReadonlyMap<string, unknown>;
  /** Resolves once the value would survive a crash. */
  save(path: string, value: unknown): Promise<void>;
}

export async function openJournal(
  user: string,
  runId: string,
): Promise<Journal> {
  const sql = await openSql(tables);

  const rows = await sql.all<{ path: string; body: string }>(
    'SELECT path, body FROM journal WHERE user_id = ? AND run_id = ?',
    [user, runId],
  );
  const entries = new Map<string, unknown>(
    rows.map(({ path, body }) => [path, JSON.parse(body).value]),
  );

  // One small row each, so the last step of a long run costs no more than the
  // first. The braces give `undefined` a JSON form.
  async function save(path: string, value: unknown): Promise<void> {
    await sql.run(
      'INSERT INTO journal (user_id, run_id, path, body) VALUES (?, ?, ?, ?)',
      [user, runId, path, JSON.stringify({ value })],
    );
    entries.set(path, value);
  }

  return { entries, save };
}

/** Is any of these decisions for a question that already has its answer? */
export async function wasAnswered(
  user: string,
  runId: string,
  decisions: Decisions,
): Promise<boolean> {
  const { entries } = await openJournal(user, runId);

  // A question's id is the ticket of its step.
  return [...entries.keys()].some((path) => `${runId}/${path}` in decisions);
}
