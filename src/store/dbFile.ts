import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { type Adapter, Low } from 'lowdb';
import { JSONFile } from 'lowdb/node';
import { inHome, setting } from '../config.ts';
import { AgentError, messageOf } from '../errors.ts';
import { readText } from '../text/file.ts';
import type { Thread } from '../types.ts';
import { type Data, parseData } from './dbFormat.ts';
import { withLock } from './lock.ts';

export function dbPath(): string {
  const name = setting('AGENT_DB') ?? 'db.json';

  if (!name.endsWith('.json')) {
    throw new AgentError('AGENT_DB must be the path of a .json file.');
  }
  return inHome(name);
}

/** The lowdb database, freshly read from db.json. */
export async function openDb(): Promise<Low<Data>> {
  const db = new Low(fileAdapter(dbPath()), parseData(''));
  await db.read();

  return db;
}

/**
 * lowdb writes the whole file, so of two programs that change it at once, one
 * loses its change. Open, change and write the database inside this.
 */
export function withDbLock<T>(work: () => Promise<T>): Promise<T> {
  return withLock(lockPath('write'), work);
}

/** Keeps other runs off a thread while `work` runs. */
export function withThreadLock<T>(
  thread: Thread,
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const key = JSON.stringify([thread.user, thread.name]);
  const name = createHash('sha256').update(key).digest('hex').slice(0, 24);

  return withLock(lockPath(name), work, signal);
}

/** The names of a user's threads with their sizes, oldest first. */
export async function listThreads(user: string): Promise<Map<string, number>> {
  const db = await openDb();
  const sizes = new Map<string, number>();

  for (const row of db.data.messages) {
    if (row.user !== user) continue;
    sizes.set(row.thread, (sizes.get(row.thread) ?? 0) + 1);
  }
  return sizes;
}

function lockPath(name: string): string {
  return join(`${dbPath()}.locks`, name);
}

// lowdb's own preset throws on an empty file, and under NODE_ENV=test it
// writes nothing. Its writer is kept: it swaps the new file in whole.
function fileAdapter(path: string): Adapter<Data> {
  return {
    async read(): Promise<Data> {
      const text = readText(path) ?? '';

      try {
        return parseData(text);
      } catch (error) {
        throw new AgentError(
          `Cannot use ${path}: ${messageOf(error)}. It was left untouched. ` +
            'Mend it, or move it away to start afresh.',
        );
      }
    },

    async write(data: Data): Promise<void> {
      try {
        await new JSONFile(path).write(data);
      } catch (error) {
        throw new AgentError(`Cannot save ${path}: ${messageOf(error)}`);
      }
    },
  };
}
