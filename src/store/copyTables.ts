import { createHash } from 'node:crypto';
import { inHome } from '../config.ts';
import { AgentError } from '../errors.ts';
import { shownPath } from './paths.ts';
import { openDatabase, type Queries, type Value } from './sql.ts';
import { columnNames, quoted, type Side, tableNames } from './sqlTables.ts';

// These hold what db.json holds, and are copied along with the conversations.
const conversationTables = ['messages', 'records', 'extras'];

/**
 * Copies every feature's tables from one database to another, and does
 * `alongside` in the same transaction. Gives how many rows they hold.
 */
export async function copyTables(
  from: string,
  to: string,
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
        to,
      );
    }),
  );
}

export function holdsOtherData(path: string, what: string): AgentError {
  const advice =
    path === inHome('agent.sqlite')
      ? "Keep that file: db.json's runs, traces and vectors are in it too. " +
        'Copy to a new name, such as new.sqlite.'
      : 'Copy to a new store, or move that one away first.';

  return new AgentError(
    `${shownPath(path)} already holds other ${what}, so nothing was copied. ` +
      advice,
  );
}

async function fillTables(
  source: Side,
  target: Side,
  to: string,
): Promise<number> {
  const tables = (await tableNames(source)).filter(
    (table) => !conversationTables.includes(table),
  );
  await declareMissing(source, target);

  for (const table of tables) {
    const columns = (await columnNames(target, table)).join();
    if (columns !== (await columnNames(source, table)).join()) {
      throw holdsOtherData(to, `columns in its table ${table}`);
    }

    const others = new Set((await rowsOf(target, table)).map(digestOf));
    if (others.size === 0) continue;

    for (const row of await rowsOf(source, table)) others.delete(digestOf(row));
    if (others.size > 0) throw holdsOtherData(to, `rows of ${table}`);
  }

  // All that is there is in the source too. Starting clean keeps the order.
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

function digestOf(row: Value[]): string {
  const values = row.map((value) =>
    value instanceof Uint8Array ? [Buffer.from(value).toString('hex')] : value,
  );

  return createHash('sha256').update(JSON.stringify(values)).digest('base64');
}
