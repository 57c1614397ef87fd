import type { UserRecord } from './dbFormat.ts';
import { openSql, type Queries } from './sql.ts';
import { endOf, messageTables, readRows } from './sqlMessages.ts';
import type { Store } from './store.ts';

export const storeTables = `${messageTables};
  CREATE TABLE IF NOT EXISTS records (
    id INTEGER PRIMARY KEY,
    user_id TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (user_id, key)
  )`;

/** The store in a SQL database. */
export async function sqlStore(path: string): Promise<Store> {
  const sql = await openSql(storeTables, path);

  return {
    async listThreads(user) {
      // Hops from name to name. GROUP BY would read every message's entry.
      const threads = await sql.all<{ thread: string; size: number }>(
        `SELECT thread, (SELECT max(position) + 1 FROM messages
           WHERE user_id = opening.user_id AND thread = opening.thread) AS size
         FROM messages AS opening
         WHERE user_id = ? AND position = 0 AND thread IN (
           WITH RECURSIVE names (name) AS (
             SELECT min(thread) FROM messages WHERE user_id = ?
             UNION ALL
             SELECT (SELECT min(thread) FROM messages
               WHERE user_id = ? AND thread > name)
             FROM names WHERE name IS NOT NULL)
           SELECT name FROM names)
         ORDER BY id`,
        [user, user, user],
      );
      return new Map(threads.map(({ thread, size }) => [thread, size]));
    },

    countMessages: async (thread) => (await endOf(sql, thread)).size,
    readMessages: (thread, start, end) => readRows(sql, thread, start, end),

    async digest(thread, count) {
      if (count === 0) return '';

      const [last] = await sql.all<{ digest: string }>(
        `SELECT digest FROM messages
         WHERE user_id = ? AND thread = ? AND position = ?`,
        [thread.user, thread.name, count - 1],
      );
      return last?.digest;
    },

    async listRecords(user) {
      const rows = await sql.all<{ key: string; body: string }>(
        'SELECT key, body FROM records WHERE user_id = ? ORDER BY id',
        [user],
      );
      return new Map(rows.map((row) => [row.key, JSON.parse(row.body).value]));
    },

    getRecord: async (user, key) => (await findRecord(sql, user, key))?.value,

    updateRecord: (user, key, change) =>
      sql.transaction(async (tx) => {
        const old = await findRecord(tx, user, key);

        await saveRecord(tx, { ...old, user, key, value: change(old?.value) });
      }),
  };
}

export async function saveRecord(
  tx: Queries,
  record: UserRecord,
): Promise<void> {
  const { user, key, value } = record;

  if (value === undefined) {
    await tx.run('DELETE FROM records WHERE user_id = ? AND key = ?', [
      user,
      key,
    ]);
    return;
  }

  await tx.run(
    `INSERT INTO records (user_id, key, body) VALUES (?, ?, ?)
     ON CONFLICT (user_id, key) DO UPDATE SET body = excluded.body`,
    [user, key, JSON.stringify(record)],
  );
}

async function findRecord(
  sql: Queries,
  user: string,
  key: string,
): Promise<UserRecord | undefined> {
  const [row] = await sql.all<{ body: string }>(
    'SELECT body FROM records WHERE user_id = ? AND key = ?',
    [user, key],
  );
  return row && JSON.parse(row.body);
}
