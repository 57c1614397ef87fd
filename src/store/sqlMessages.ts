import { limits } from '../config.ts';
import type { Message, Thread } from '../types.ts';
import type { Row } from './dbFormat.ts';
import { nextDigest, setPosition } from './position.ts';
import { openSql, type Queries } from './sql.ts';

// `body` is the message as db.json would hold it, so no field is ever lost.
export const messageTables = `
  CREATE TABLE IF NOT EXISTS messages (
    id INTEGER PRIMARY KEY,
    user_id TEXT NOT NULL,
    thread TEXT NOT NULL,
    position INTEGER NOT NULL,
    role TEXT NOT NULL,
    digest TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (user_id, thread, position)
  )`;

/** Adds messages to the end of a thread: all of them, or none. */
export async function addMessages(
  messages: Message[],
  thread: Thread,
): Promise<void> {
  const sql = await openSql(messageTables);
  const stamp = {
    user: thread.user,
    thread: thread.name,
    createdAt: new Date().toISOString(),
  };

  await sql.transaction(async (tx) => {
    for (const message of messages) await addRow(tx, { ...message, ...stamp });
  });
}

/** The same turns as `recentTurns` picks, without reading the rest. */
export async function getMessages(thread: Thread): Promise<Row[]> {
  const sql = await openSql(messageTables);
  const { size } = await endOf(sql, thread);

  const [turn] = await sql.all<{ position: number }>(
    `SELECT position FROM messages
     WHERE user_id = ? AND thread = ? AND position <= ? AND role = 'user'
     ORDER BY position DESC LIMIT 1`,
    [thread.user, thread.name, size - limits.recentMessages],
  );

  return readRows(sql, thread, turn?.position ?? 0, size);
}

/** Puts a row at the end of its thread. Call it inside a transaction. */
export async function addRow(tx: Queries, row: Row): Promise<void> {
  const { user, thread, role } = row;
  const { size, digest } = await endOf(tx, { user, name: thread });

  await tx.run(
    `INSERT INTO messages (user_id, thread, position, role, digest, body)
     VALUES (?, ?, ?, ?, ?, ?)`,
    [user, thread, size, role, nextDigest(digest, row), JSON.stringify(row)],
  );
}

export async function readRows(
  sql: Queries,
  thread: Thread,
  start: number,
  end: number,
): Promise<Row[]> {
  const found = await sql.all<{ position: number; body: string }>(
    `SELECT position, body FROM messages
     WHERE user_id = ? AND thread = ? AND position >= ? AND position < ?
     ORDER BY position`,
    [thread.user, thread.name, start, Math.min(end, Number.MAX_SAFE_INTEGER)],
  );

  return found.map(({ position, body }) => {
    const row: Row = JSON.parse(body);
    setPosition(row, position);

    return row;
  });
}

/** How long a thread is, and its digest. */
export async function endOf(
  sql: Queries,
  thread: Thread,
): Promise<{ size: number; digest: string }> {
  const [end] = await sql.all<{ size: number; digest: string }>(
    `SELECT position + 1 AS size, digest FROM messages
     WHERE user_id = ? AND thread = ? ORDER BY position DESC LIMIT 1`,
    [thread.user, thread.name],
  );

  return end ?? { size: 0, digest: '' };
}
