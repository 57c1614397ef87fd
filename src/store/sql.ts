// The one way into the SQL database. A feature declares its own tables:
//
//   const tables = `CREATE TABLE IF NOT EXISTS likes (
//     user_id TEXT NOT NULL, dish TEXT NOT NULL, PRIMARY KEY (user_id, dish))`;
//
//   const sql = await openSql(tables);
//   await sql.run('INSERT INTO likes VALUES (?, ?)', [user, dish]);
//
// Give a table of people's data a `user_id` column, and `forget` covers it.
// Write only what SQLite and Postgres share: TEXT, INTEGER, BIGINT, DOUBLE
// PRECISION and BYTEA columns with lower-case names, ON CONFLICT, RETURNING.
// For rows that number themselves, use `id INTEGER PRIMARY KEY`.

import { realPath, sqlPath } from './paths.ts';
import { connectSqlite, type Sqlite } from './sqlite.ts';
import type { Value } from './sqlValues.ts';

export type { Value };

/** Each text is compiled once and kept, so put all that varies in a `?`. */
export interface Queries {
  /** The rows of a SELECT, or of a change that ends in RETURNING. */
  all<Row>(text: string, values?: Value[]): Promise<Row[]>;
  /** Makes a change that returns no rows. Gives how many rows it touched. */
  run(text: string, values?: Value[]): Promise<number>;
}

export interface Sql extends Queries {
  /**
   * Keeps all of `work`'s changes, or none if it throws. No other writer, in
   * any process, runs meanwhile, so keep it short. Inside, use only `tx`: any
   * other use of the database would wait for `work` to end, for ever.
   */
  transaction<T>(work: (tx: Queries) => Promise<T>): Promise<T>;
}

interface Connection {
  sqlite: Promise<Sqlite>;
  declared: Set<string>;
}

const connections = new Map<string, Connection>();

/**
 * The database, with `tables` in it: CREATE ... IF NOT EXISTS statements, parted
 * by semicolons. It is cheap to call each time, and there is nothing to close.
 */
export function openSql(tables = '', path: string = sqlPath()): Promise<Sql> {
  return openSqlite(tables, path);
}

/** The same, for the few jobs that depend on its being SQLite. */
export async function openSqlite(
  tables: string,
  path: string,
): Promise<Sqlite> {
  const connection = connections.get(path) ?? connect(path);
  const sqlite = await connection.sqlite;

  if (!connection.declared.has(tables)) {
    await sqlite.script(tables);
    connection.declared.add(tables);
  }
  return sqlite;
}

function connect(path: string): Connection {
  const sqlite = connectSqlite(realPath(path));
  const connection = { sqlite, declared: new Set(['']) };
  connections.set(path, connection);

  sqlite.then(
    (opened) => toSettle.push(opened),
    () => connections.delete(path),
  );
  return connection;
}

// So that a copy of the one file, made between runs, holds everything.
const toSettle: Sqlite[] = [];

process.on('exit', () => {
  for (const sqlite of toSettle) sqlite.settle();
});
