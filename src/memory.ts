import { mainThread } from './config.ts';
import { openDb, withDbLock } from './store/dbFile.ts';
import { loadOnce } from './store/loadOnce.ts';
import { dbPath, isJson } from './store/paths.ts';
import { withThreadLock } from './store/threadLock.ts';
import { recentTurns } from './store/turns.ts';
import type { Memory, Message, Thread } from './types.ts';

const loadSqlTwins = loadOnce(() => import('./store/sqlMessages.ts'));

/** Adds messages to the end of a thread in db.json, in one write. */
export async function addMessages(
  messages: Message[],
  thread: Thread = mainThread,
): Promise<void> {
  const stamp = {
    user: thread.user,
    thread: thread.name,
    createdAt: new Date().toISOString(),
  };

  await withDbLock(async () => {
    const db = await openDb();

    for (const message of messages) {
      db.data.messages.push({ ...message, ...stamp });
    }
    await db.write();
  });
}

/** A thread's recent turns from db.json, oldest first. */
export async function getMessages(
  thread: Thread = mainThread,
): Promise<Message[]> {
  const db = await openDb();

  const rows = db.data.messages.filter(
    (row) => row.user === thread.user && row.thread === thread.name,
  );

  return recentTurns(rows);
}

/**
 * One thread of the store that AGENT_DB names, as the agent takes it. `onWait`
 * is told why, if a run has to wait for its turn.
 */
export function openMemory(
  thread: Thread = mainThread,
  onWait?: (reason: string) => void,
): Memory {
  // The two functions above, or their twins for SQL.
  const store = async () =>
    isJson(dbPath()) ? { addMessages, getMessages } : await loadSqlTwins();

  return {
    addMessages: async (messages) =>
      (await store()).addMessages(messages, thread),
    getMessages: async () => (await store()).getMessages(thread),
    takeTurn: (work, signal) => withThreadLock(thread, work, signal, onWait),
  };
}
