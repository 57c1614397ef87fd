// Features declare their own tables, so `forget` and `copy` ask SQLite what
// there is.

import type { Queries } from './sql.ts';

/** The tables of the database, or of one that is attached to it. */
export async function tableNames(
  sql: Queries,
  database = 'main',
): Promise<string[]> {
  const tables = await sql.all<{ name: string }>(
    `SELECT name FROM ${database}.sqlite_schema
     WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`,
  );
  return tables.map(({ name }) => name);
}

export async function columnNames(
  sql: Queries,
  table: string,
  database = 'main',
): Promise<string[]> {
  const columns = await sql.all<{ name: string }>(
    'SELECT name FROM pragma_table_info(?, ?)',
    [table, database],
  );
  return columns.map(({ name }) => name);
}

/** Lets a transaction change tables that refer to each other, in any order. */
export async function checkLinksAtCommit(tx: Queries): Promise<void> {
  // A pragma acts as it is compiled, and SQLite compiles it anew at each run.
  await tx.run('PRAGMA defer_foreign_keys = ON');
}

/** A table's or a column's name, as it is written in a query. */
export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
