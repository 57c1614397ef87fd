import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { inHome } from '../config.ts';
import { AgentError } from '../errors.ts';
import { openDb, withDbLock } from './dbFile.ts';
import { dbPath, isJson, storeExists } from './paths.ts';
import { draftOf } from './replaceFile.ts';
import { openDatabase, openSql } from './sql.ts';
import { storeTables } from './sqlStore.ts';
import { columnNames, quoted, tableNames } from './sqlTables.ts';
import { waitForTurns } from './waitForTurns.ts';

/**
 * Removes all that is kept about a user, down to the bytes in the files. It
 * waits for the turns under way to end, so never call it from inside one.
 */
export async function forget(user: string): Promise<void> {
  // A turn under way would save its reply after everything else had gone.
  await waitForTurns(dbPath());

  // A move from one store to another leaves the old one behind.
  const paths = new Set([dbPath(), inHome('db.json'), inHome('agent.sqlite')]);
  const faults: string[] = [];

  for (const path of paths) {
    try {
      await (isJson(path) ? forgetInJson : forgetInSql)(user, path);
    } catch (error) {
      if (!(error instanceof AgentError)) throw error;
      faults.push(error.message);
    }
  }

  if (faults.length > 0) {
    throw new AgentError(`Not everything was forgotten. ${faults.join(' ')}`);
  }
}

/** Everyone who has a conversation in the store. */
export async function listUsers(): Promise<string[]> {
  const rows = isJson(dbPath())
    ? (await openDb(dbPath())).data.messages
    : await (await openSql(storeTables)).all<{ user: string }>(
        'SELECT DISTINCT user_id AS "user" FROM messages',
      );

  return [...new Set(rows.map((row) => row.user))].sort();
}

async function forgetInJson(user: string, path: string): Promise<void> {
  if (!existsSync(path) && !existsSync(draftOf(path))) return;

  await withDbLock(async () => {
    await rm(draftOf(path), { force: true });

    const db = await openDb(path);
    const { messages, records = [] } = db.data;
    if (![...messages, ...records].some((row) => row.user === user)) return;

    db.data.messages = messages.filter((row) => row.user !== user);
    db.data.records &&= records.filter((record) => record.user !== user);
    await db.write();
  }, path);
}

async function forgetInSql(user: string, path: string): Promise<void> {
  if (!storeExists(path)) return;

  const { transaction, catalog, scrub } = await openDatabase(path);

  await transaction(async (tx) => {
    await catalog.checkLinksAtCommit?.(tx);
    const side = { tx, catalog };

    // Newest first, since a table may refer to an older one.
    for (const table of (await tableNames(side)).reverse()) {
      if (!(await columnNames(side, table)).includes('user_id')) continue;

      await tx.run(`DELETE FROM ${quoted(table)} WHERE user_id = ?`, [user]);
    }
  });

  // A deleted row is only marked as free. Its text is still in the file.
  await scrub?.();
}
