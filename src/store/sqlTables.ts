// Features declare their own tables, so `forget` and `copy` ask the database
// what there is.

import type { Queries } from './sql.ts';

/** All that `forget` and `copy` need which SQLite and Postgres do not share. */
export interface Catalog {
  /** A query for the `name` of each table, oldest first. */
  tables: string;
  /** A query for the `name` of each column of the table `?`. */
  columns: string;
  /** A query for the `sql` that made each table and index. */
  declarations: string;
  /** Runs one such statement. */
  declare(tx: Queries, statement: string): Promise<unknown>;
  /** Lets `tx` change tables that refer to each other, in any order. */
  checkLinksAtCommit?(tx: Queries): Promise<unknown>;
  afterCopy?(tx: Queries, table: string): Promise<void>;
}

/** A transaction, and how to ask its database about itself. */
export interface Side {
  tx: Queries;
  catalog: Catalog;
}

export const sqliteCatalog: Catalog = {
  tables: `SELECT name FROM sqlite_schema
    WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`,
  columns: 'SELECT name FROM pragma_table_info(?)',
  declarations: `SELECT sql FROM sqlite_schema
    WHERE name NOT GLOB 'sqlite_*' ORDER BY type <> 'table'`,

  declare: (tx, statement) => tx.run(statement),

  // A pragma acts as it is compiled, and SQLite compiles it anew at each run.
  checkLinksAtCommit: (tx) => tx.run('PRAGMA defer_foreign_keys = ON'),
};

export async function tableNames({ tx, catalog }: Side): Promise<string[]> {
  const tables = await tx.all<{ name: string }>(catalog.tables);

  return tables.map(({ name }) => name);
}

export async function columnNames(
  { tx, catalog }: Side,
  table: string,
): Promise<string[]> {
  const columns = await tx.all<{ name: string }>(catalog.columns, [table]);

  return columns.map(({ name }) => name);
}

/** A table's or a column's name, as it is written in a query. */
export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
