import type { CopyCheck } from './copyCheck.ts';
import { openDatabase, type Queries, type Value } from './sql.ts';
import { columnNames, quoted, type Side, tableNames } from './sqlTables.ts';

// The first three hold what db.json holds, and go with the conversations.
const notFeatures = ['messages', 'records', 'extras', 'copies'];

/**
 * Copies every feature's tables from one database to another, and does
 * `alongside` in the same transaction. Gives how many rows they hold.
 */
export async function copyTables(
  from: string,
  to: string,
  check: CopyCheck,
  alongside?: (tx: Queries) => Promise<void>,
): Promise<number> {
  const source = await openDatabase(from);
  const target = await openDatabase(to);

  return source.transaction((reading) =>
    target.transaction(async (tx) => {
      await alongside?.(tx);
      await target.catalog.checkLinksAtCommit?.(tx);

      return fillTables(
        { tx: reading, catalog: source.catalog },
        { tx, catalog: target.catalog },
        check,
      );
    }),
  );
}

async function fillTables(
  source: Side,
  target: Side,
  check: CopyCheck,
): Promise<number> {
  const tables = (await tableNames(source)).filter(
    (table) => !notFeatures.includes(table),
  );
  await declareMissing(source, target);

  for (const table of tables) {
    const columns = (await columnNames(target, table)).join();
    if (columns !== (await columnNames(source, table)).join()) {
      check.refuse(`columns in its table ${table}`);
    }

    check.mayReplace(
      `rows of ${table}`,
      await rowsOf(target, table),
      await rowsOf(source, table),
    );
  }

  // Starting clean keeps the order.
  for (const table of tables.toReversed()) {
    await target.tx.run(`DELETE FROM ${quoted(table)}`);
  }

  let rows = 0;
  for (const table of tables) {
    for (const row of await rowsOf(source, table)) {
      const text = `INSERT INTO ${quoted(table)} VALUES (${row.map(() => '?')})`;
      rows += await target.tx.run(text, row);
    }
    await target.catalog.afterCopy?.(target.tx, table);
  }
  return rows;
}

async function declareMissing(source: Side, target: Side): Promise<void> {
  const { declarations } = source.catalog;

  for (const { sql } of await source.tx.all<{ sql: string }>(declarations)) {
    // SQLite keeps a statement without these words.
    const start = /^CREATE (UNIQUE )?\w+ (?!IF NOT EXISTS)/;

    await target.catalog.declare(
      target.tx,
      sql.replace(start, '$&IF NOT EXISTS '),
    );
  }
}

async function rowsOf(side: Side, table: string): Promise<Value[][]> {
  const columns = await columnNames(side, table);
  const rows = await side.tx.all<Record<string, Value>>(
    `SELECT ${columns.map(quoted)} FROM ${quoted(table)}`,
  );

  return rows.map((row) => columns.map((name) => row[name] ?? null));
}
