import { statSync } from 'node:fs';
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { AgentError } from '../errors.ts';
import type { Database, Queries } from './sql.ts';
import { busy } from './sqliteErrors.ts';
import { openSqliteFile, whenFree } from './sqliteFile.ts';
import { sqliteCatalog } from './sqlTables.ts';
import { fromColumn, toColumn, type Value } from './sqlValues.ts';

// So that a copy of the one file, made between runs, holds everything.
const toSettle: (() => void)[] = [];

process.on('exit', () => {
  for (const emptyLog of toSettle) {
    try {
      emptyLog();
    } catch {
      // The log is just as safe, and the next program to open it reads it.
    }
  }
});

/** One connection, which every caller in this process shares. */
export async function connectSqlite(path: string): Promise<Database> {
  const db = await openSqliteFile(path);
  const direct = queriesOn(db, path);
  const { ino } = statSync(path);

  // Callers go one by one, or a query would land in another's transaction.
  let last: Promise<unknown> = Promise.resolve();

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = last.then(work);
    last = turn.catch(() => undefined);

    return turn;
  }

  function exec(text: string): Promise<void> {
    return whenFree(path, () => void db.exec(text));
  }

  // A reader in the way is reported in a row, where all else is an error.
  function emptyLog(): void {
    if (db.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get()?.busy) {
      throw Object.assign(new Error('In use'), { errcode: busy });
    }
  }

  function transaction<T>(work: (tx: Queries) => Promise<T>): Promise<T> {
    return inTurn(async () => {
      // SQLite would go on saving to a file that nobody can open again.
      if (statSync(path, { throwIfNoEntry: false })?.ino !== ino) {
        throw new AgentError(
          `${path} was moved or deleted while in use. Start the program again.`,
        );
      }
      await exec('BEGIN IMMEDIATE');

      try {
        const result = await work(direct);
        await exec('COMMIT');
        return result;
      } finally {
        if (db.isTransaction) await exec('ROLLBACK');
      }
    });
  }

  toSettle.push(emptyLog);

  // A lone write is a transaction too, so it also checks that the file is there.
  return {
    all: <Row>(text: string, values?: Value[]) =>
      /^\s*SELECT\b/i.test(text)
        ? inTurn(() => direct.all<Row>(text, values))
        : transaction((tx) => tx.all<Row>(text, values)),
    run: (text, values) => transaction((tx) => tx.run(text, values)),
    transaction,
    declare: (tables) => inTurn(() => exec(tables)),
    catalog: sqliteCatalog,

    scrub: () =>
      inTurn(async () => {
        await exec('VACUUM');
        await whenFree(path, emptyLog);
      }),
  };
}

function queriesOn(db: DatabaseSync, path: string): Queries {
  const statements = new Map<string, StatementSync>();

  function prepared(text: string): StatementSync {
    return statements.getOrInsertComputed(text, () => db.prepare(text));
  }

  return {
    all: <Row>(text: string, values: Value[] = []) =>
      whenFree(path, () => {
        const rows = prepared(text).all(...values.map(toColumn));

        for (const row of rows as Record<string, unknown>[]) {
          for (const name in row) row[name] = fromColumn(row[name]);
        }
        return rows as Row[];
      }),

    run: (text, values = []) =>
      whenFree(path, () =>
        Number(prepared(text).run(...values.map(toColumn)).changes),
      ),
  };
}
