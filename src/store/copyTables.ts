import { AgentError } from '../errors.ts';
import { openSqlite, type Queries } from './sql.ts';
import {
  checkLinksAtCommit,
  columnNames,
  quoted,
  tableNames,
} from './sqlTables.ts';

// These hold what db.json holds, and are copied along with the conversations.
const conversationTables = ['messages', 'records', 'extras'];

/**
 * Copies every feature's tables from one SQLite file to another, and does
 * `alongside` in the same transaction. Gives how many rows they hold.
 */
export async function copyTables(
  from: string,
  to: string,
  alongside?: (tx: Queries) => Promise<void>,
): Promise<number> {
  // Opening it is what checks that it is ours, and of a format that we know.
  await openSqlite('', from);

  const sql = await openSqlite('', to);
  await sql.script(`ATTACH '${from.replaceAll("'", "''")}' AS source`);

  try {
    return await sql.transaction(async (tx) => {
      await alongside?.(tx);
      await checkLinksAtCommit(tx);

      return fillTables(tx, to);
    });
  } finally {
    await sql.script('DETACH source');
  }
}

export function holdsOtherData(path: string, what: string): AgentError {
  return new AgentError(
    `${path} already holds other ${what}, so nothing was copied. ` +
      'Copy to a new .sqlite file, or move that one away first.',
  );
}

async function fillTables(tx: Queries, to: string): Promise<number> {
  const tables = (await tableNames(tx, 'source')).filter(
    (table) => !conversationTables.includes(table),
  );
  await declareMissing(tx);

  for (const table of tables) {
    const columns = (await columnNames(tx, table)).join();
    if (columns !== (await columnNames(tx, table, 'source')).join()) {
      throw holdsOtherData(to, `columns in its table ${table}`);
    }

    const name = quoted(table);
    const others = await tx.all(
      `SELECT * FROM main.${name} EXCEPT SELECT * FROM source.${name} LIMIT 1`,
    );
    if (others.length > 0) throw holdsOtherData(to, `rows of ${table}`);
  }

  // All that is there is in the source too. Starting clean keeps the order.
  for (const name of tables.map(quoted)) {
    await tx.run(`DELETE FROM main.${name}`);
  }

  let rows = 0;
  for (const name of tables.map(quoted)) {
    rows += await tx.run(
      `INSERT INTO main.${name} SELECT * FROM source.${name}`,
    );
  }
  return rows;
}

async function declareMissing(tx: Queries): Promise<void> {
  const missing = await tx.all<{ sql: string }>(
    `SELECT sql FROM source.sqlite_schema
     WHERE name NOT GLOB 'sqlite_*'
       AND name NOT IN (SELECT name FROM main.sqlite_schema)
     ORDER BY type <> 'table'`,
  );

  for (const { sql } of missing) await tx.run(sql);
}
