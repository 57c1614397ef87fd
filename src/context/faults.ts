// A turn goes on without its summary or its recall, and the person is told
// once. That they were told is stored, since each command is a new process.

import { setting } from '../config.ts';
import { messageOf } from '../errors.ts';
import { ModelError } from '../model/errors.ts';
import { openSql } from '../store/sql.ts';
import type { ThreadOptions } from './bookmark.ts';

type Feature = 'The summary' | 'Recall';

interface Fault {
  user: string;
  feature: Feature;
  kind: string;
  notice: string;
}

const tables = `CREATE TABLE IF NOT EXISTS memory_faults (
  user_id TEXT NOT NULL,
  feature TEXT NOT NULL,
  kind TEXT NOT NULL,
  notice TEXT NOT NULL,
  PRIMARY KEY (user_id, feature)
)`;

/** Runs `work`, and reports a failure in place of throwing it. */
export async function withoutFailing(
  feature: Feature,
  { thread, onNotice, onFault }: ThreadOptions,
  signal: AbortSignal | undefined,
  work: () => Promise<void>,
): Promise<void> {
  try {
    await work();
    await clearFault(thread.user, feature);
  } catch (error) {
    signal?.throwIfAborted();
    onFault?.(error);

    const notice = `${feature} is not working. ${messageOf(error)}`;

    // A server words the same fault differently each time.
    const cause = error instanceof ModelError ? error.kind : notice;
    const kind = `${cause} ${setting('AGENT_EMBEDDING_MODEL')}`;

    // The database may be the very thing that failed.
    const fault = { user: thread.user, feature, kind, notice };
    const isNew = await saveFault(fault).catch(() => true);
    if (isNew) onNotice?.(notice);
  }
}

/** What the person was told about each fault that has not yet cleared. */
export async function listFaults(user: string): Promise<string[]> {
  const sql = await openSql(tables);
  const rows = await sql.all<{ notice: string }>(
    'SELECT notice FROM memory_faults WHERE user_id = ?',
    [user],
  );

  return rows.map((row) => row.notice);
}

/** False if the user's last fault of this feature was of the same kind. */
async function saveFault(fault: Fault): Promise<boolean> {
  const { user, feature, kind, notice } = fault;

  const sql = await openSql(tables);
  const changed = await sql.run(
    `INSERT INTO memory_faults VALUES (?, ?, ?, ?)
     ON CONFLICT (user_id, feature)
     DO UPDATE SET kind = excluded.kind, notice = excluded.notice
     WHERE memory_faults.kind <> excluded.kind`,
    [user, feature, kind, notice],
  );

  return changed > 0;
}

async function clearFault(user: string, feature: Feature): Promise<void> {
  // Most turns have none to clear, and need not wait to write.
  if ((await listFaults(user)).length === 0) return;

  const sql = await openSql(tables);
  await sql.run('DELETE FROM memory_faults WHERE user_id = ? AND feature = ?', [
    user,
    feature,
  ]);
}
