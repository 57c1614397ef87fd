import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { AgentError, messageOf } from '../errors.ts';
import { formatVersion, unusable } from './dbFormat.ts';
import { explain, isBusy } from './sqliteErrors.ts';

// SQLite has a place in its header for whose file it is. This spells "Agnt".
const applicationId = 0x41676e74;

const longestWaitMs = 60_000;

const headerQuery = `
  SELECT application_id AS id, user_version AS version,
    (SELECT count(*) FROM sqlite_schema) AS tables
  FROM pragma_application_id, pragma_user_version`;

interface Header {
  id: number;
  version: number;
  tables: number;
}

/** Opens a SQLite file of ours, or makes one. Any other is left untouched. */
export async function openSqliteFile(path: string): Promise<DatabaseSync> {
  const db = openPrivately(path);

  try {
    await whenFree(path, () => claim(db, path));
  } catch (error) {
    db.close();
    throw error;
  }
  return db;
}

/**
 * Tries `work` until no other process is in its way. SQLite can do the waiting
 * itself, but then nothing else in this program would run meanwhile.
 */
export async function whenFree<T>(path: string, work: () => T): Promise<T> {
  const deadline = Date.now() + longestWaitMs;

  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw explain(path, error);
    }
    await sleep(1 + Math.random() * 4);
  }
}

function openPrivately(path: string): DatabaseSync {
  try {
    // SQLite would let everyone read a new file, so make it first.
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });

    return new DatabaseSync(path);
  } catch (error) {
    throw new AgentError(`Cannot open ${path}: ${messageOf(error)}`);
  }
}

function claim(db: DatabaseSync, path: string): void {
  const header: unknown = db.prepare(headerQuery).get();
  const { id, version, tables } = header as Header;

  const isNew = id === 0 && version === 0 && tables === 0;
  if (!isNew && id !== applicationId) {
    throw unusable(path, "it is another program's database");
  }
  if (version > formatVersion) {
    throw unusable(path, `it is in format ${version}, from a newer release`);
  }

  // With a write-ahead log, a save is one append and readers never wait.
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');

  if (isNew) {
    db.exec(`BEGIN IMMEDIATE;
      PRAGMA application_id = ${applicationId};
      PRAGMA user_version = ${formatVersion};
      COMMIT`);
  }
}
