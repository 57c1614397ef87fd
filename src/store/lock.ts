import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { AgentError, codeOf, messageOf } from '../errors.ts';
import { isPostgres, realPath } from './paths.ts';
import type { Postgres } from './postgres.ts';

/** Runs `work` once nobody else who uses `store` holds the lock `name`. */
export async function withStoreLock<T>(
  { store, name }: { store: string; name: string },
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  if (!isPostgres(store)) return withLock(lockPath(store, name), work, signal);

  const { openDatabase } = await import('./sql.ts');
  const postgres = (await openDatabase(store)) as Postgres;

  return postgres.withLock(name, work, signal);
}

/** Beside the real file, so that all who reach it by a link share its locks. */
export function lockPath(store: string, name: string): string {
  return join(`${realPath(store)}.locks`, name);
}

/**
 * Runs `work` once nobody else, in any process, holds the lock at `path`.
 *
 * Node cannot lock a file, so this borrows SQLite's lock on an empty one. The
 * operating system frees it the moment its holder dies, even by `kill -9`, so
 * there is never a stale lock to wait out or to steal by mistake.
 */
export async function withLock<T>(
  path: string,
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const file = openLockFile(path);

  try {
    while (!tryLock(file)) await sleep(10, undefined, { signal });

    return await work();
  } finally {
    file.close();
  }
}

function openLockFile(path: string): Database.Database {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return new Database(path, { timeout: 0 });
  } catch (error) {
    throw new AgentError(
      `Cannot write in ${dirname(path)} (${messageOf(error)}). ` +
        'Set AGENT_HOME to a folder that you can write in.',
    );
  }
}

function tryLock(file: Database.Database): boolean {
  try {
    file.exec('PRAGMA journal_mode = OFF; BEGIN IMMEDIATE');
    return true;
  } catch (error) {
    if (codeOf(error) === 'SQLITE_BUSY') return false;
    throw error;
  }
}
