import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { AgentError, messageOf } from '../errors.ts';
import { loadOnce } from './loadOnce.ts';
import { isPostgres, realPath } from './paths.ts';
import type { Postgres } from './postgres.ts';
import { isBusy } from './sqliteErrors.ts';

const loadSql = loadOnce(() => import('./sql.ts'));

export interface Lock {
  /** Everyone who uses this store shares its locks. */
  store: string;
  name: string;
  /** Is called each time that the lock is found to be somebody else's. */
  onBusy?: () => void;
}

/** Runs `work` once nobody else, in any process, holds the lock. */
export async function withStoreLock<T>(
  { store, name, onBusy }: Lock,
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  function wait(ms: number): Promise<void> {
    onBusy?.();
    return sleep(ms, undefined, { signal });
  }

  if (!isPostgres(store))
    return withFileLock(lockPath(store, name), work, wait);

  const { openDatabase } = await loadSql();
  const postgres = (await openDatabase(store)) as Postgres;

  return postgres.withLock(name, work, wait);
}

/** What to do between two tries at a lock. It throws to give up. */
export type Wait = (ms: number) => Promise<void>;

/** Beside the real file, so that all who reach it by a link share its locks. */
export function lockPath(store: string, name: string): string {
  return join(`${realPath(store)}.locks`, name);
}

/**
 * Node cannot lock a file, so this borrows SQLite's lock on an empty one. The
 * operating system frees it the moment its holder dies, even by `kill -9`, so
 * there is never a stale lock to wait out or to steal by mistake.
 */
async function withFileLock<T>(
  path: string,
  work: () => Promise<T>,
  wait: Wait,
): Promise<T> {
  const holder = open(path);

  try {
    while (!tryToTake(holder, path)) await wait(10);

    return await work();
  } finally {
    holder.close();
  }
}

function open(path: string): DatabaseSync {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return new DatabaseSync(path);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** False if somebody else is in the way. */
function tryToTake(holder: DatabaseSync, path: string): boolean {
  try {
    holder.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return true;
  } catch (error) {
    if (isBusy(error)) return false;
    throw cannotWrite(path, error);
  }
}

function cannotWrite(path: string, error: unknown): AgentError {
  return new AgentError(
    `Cannot write in ${dirname(path)} (${messageOf(error)}). ` +
      'Set AGENT_HOME to a folder that you can write in.',
  );
}
