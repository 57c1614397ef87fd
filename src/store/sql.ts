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

import { isPostgres, realPath, sqlPath } from './paths.ts';
import { connectSqlite } from './sqlite.ts';
import type { Catalog } from './sqlTables.ts';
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
   * Keeps all of `work`'s changes, or none if it throws. It is as if no other
   * writer ran meanwhile: SQLite makes them wait, and Postgres runs `work` again
   * if one got in its way. So keep it short, and safe to repeat. Inside, use
   * only `tx`. A query made another way could wait for ever.
   */
  transaction<T>(work: (tx: Queries) => Promise<T>): Promise<T>;
}

/** What a driver gives. Only the store itself needs more than `Sql`. */
export interface Database extends Sql {
  declare(tables: string): Promise<void>;
  catalog: Catalog;
  /** Leaves no deleted byte in the files, where they are ours to rewrite. */
  scrub?(): Promise<void>;
}

interface Connection {
  database: Promise<Database>;
  declared: Set<string>;
}

const connections = new Map<string, Connection>();

/**
 * The database, with `tables` in it: CREATE ... IF NOT EXISTS statements, parted
 * by semicolons. It is cheap to call each time, and there is nothing to close.
 */
export function openSql(tables = '', path: string = sqlPath()): Promise<Sql> {
  return openDatabase(path, tables);
}

export async function openDatabase(
  path: string,
  tables = '',
): Promise<Database> {
  const connection = connections.get(path) ?? remember(path);
  const database = await connection.database;

  if (!connection.declared.has(tables)) {
    await database.declare(tables);
    connection.declared.add(tables);
  }
  return database;
}

function remember(path: string): Connection {
  const connection = { database: connect(path), declared: new Set(['']) };

  connections.set(path, connection);
  connection.database.catch(() => connections.delete(path));

  return connection;
}

async function connect(path: string): Promise<Database> {
  if (!isPostgres(path)) return connectSqlite(realPath(path));

  const { connectPostgres } = await import('./postgres.ts');
  return connectPostgres(path);
}
