import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { AgentError, codeOf, messageOf } from '../errors.ts';
import { formatVersion, unusable } from './dbFormat.ts';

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
export async function openSqliteFile(path: string): Promise<Database.Database> {
  const db = openPrivately(path);

  try {
    // Prepared once: libsql keeps a statement that met a busy file running,
    // and its view of the file frozen, until that same one is tried again.
    const query = await whenFree(path, () => db.prepare(headerQuery));
    const [header] = await whenFree(path, () => query.all());

    await whenFree(path, () => claim(db, path, header as Header));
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
      const isBusy = codeOf(error)?.startsWith('SQLITE_BUSY');
      if (!isBusy || Date.now() > deadline) throw explain(path, error);
    }
    await sleep(1 + Math.random() * 4);
  }
}

function openPrivately(path: string): Database.Database {
  try {
    // SQLite would let everyone read a new file, so make it first.
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });

    return new Database(path, { timeout: 0 });
  } catch (error) {
    throw new AgentError(`Cannot open ${path}: ${messageOf(error)}`);
  }
}

function claim(db: Database.Database, path: string, header: Header): void {
  const { id, version, tables } = header;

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

/** Trouble with the file is the person's to fix. Bad SQL stays a bug. */
function explain(path: string, error: unknown): unknown {
  const code = codeOf(error) ?? '';

  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) {
    return unusable(path, 'it is damaged, or is not a SQLite database');
  }
  if (code.startsWith('SQLITE_BUSY')) {
    return new AgentError(
      `Another program has kept ${path} locked for a minute. ` +
        'Close it, and try again.',
    );
  }
  if (/^SQLITE_(FULL|IOERR|READONLY|CANTOPEN|PERM)/.test(code)) {
    return new AgentError(
      `Cannot use ${path}: ${messageOf(error)}. ` +
        'Check that the disk has room, and that you may write there.',
    );
  }
  return error;
}
