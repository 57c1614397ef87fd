// Of any number of processes that claim one thing, exactly one gets it.

import { openSql } from '../../store/sql.ts';

const tables = `
  CREATE TABLE IF NOT EXISTS claims (
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    claimed_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, name)
  )`;

// Telegram keeps an update for one day, and a slot is due for less.
const keptMs = 7 * 24 * 60 * 60_000;

export interface Claim {
  user: string;
  name: string;
}

/** True for the first caller only. */
export async function claim({ user, name }: Claim): Promise<boolean> {
  const sql = await openSql(tables);
  const now = Date.now();

  await sql.run('DELETE FROM claims WHERE claimed_at < ?', [now - keptMs]);

  const added = await sql.run(
    `INSERT INTO claims (user_id, name, claimed_at) VALUES (?, ?, ?)
     ON CONFLICT DO NOTHING`,
    [user, name, now],
  );
  return added === 1;
}

export async function isClaimed({ user, name }: Claim): Promise<boolean> {
  const sql = await openSql(tables);

  const rows = await sql.all(
    'SELECT name FROM claims WHERE user_id = ? AND name = ?',
    [user, name],
  );
  return rows.length > 0;
}

/** Lets it be claimed again. */
export async function release({ user, name }: Claim): Promise<void> {
  const sql = await openSql(tables);

  await sql.run('DELETE FROM claims WHERE user_id = ? AND name = ?', [
    user,
    name,
  ]);
}
