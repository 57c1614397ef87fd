import { AgentError } from '../errors.ts';
import { type CopyCheck, openCopyCheck } from './copyCheck.ts';
import { copyTables } from './copyTables.ts';
import { openDb, withDbLock } from './dbFile.ts';
import { type Data, formatVersion } from './dbFormat.ts';
import {
  isJson,
  isPostgres,
  realPath,
  shownPath,
  sqlPath,
  storeExists,
} from './paths.ts';
import { openSql, type Queries } from './sql.ts';
import { addRow } from './sqlMessages.ts';
import { saveRecord, storeTables } from './sqlStore.ts';

// `extras` keeps any fields at the top of db.json that are not ours.
const tables = `${storeTables};
  CREATE TABLE IF NOT EXISTS extras (
    id INTEGER PRIMARY KEY,
    body TEXT NOT NULL
  )`;

export interface Copied {
  messages: number;
  records: number;
  /** Of other tables. Undefined if there was no other file to copy them to. */
  rows: number | undefined;
}

/**
 * Makes the store at `to` hold all that the one at `from` does. If `to` holds
 * anything else, and is not an earlier copy, it throws and changes nothing. It
 * is safe to cut short, and to run again.
 */
export async function copyStore(from: string, to: string): Promise<Copied> {
  if (!storeExists(from)) throw new AgentError(`There is no ${from}.`);
  if (isSame(from, to)) {
    throw new AgentError(
      `${shownPath(from)} and ${shownPath(to)} are the same store.`,
    );
  }

  const data = await readStore(from);

  const [fromSql, toSql] = [sqlPath(from), sqlPath(to)];
  const movesTables = storeExists(fromSql) && !isSame(fromSql, toSql);
  const check = await openCopyCheck(from, to);
  let rows: number | undefined;

  if (isJson(to)) {
    await withDbLock(async () => {
      const db = await openDb(to);
      checkConversations(db.data, data, check);

      if (movesTables) rows = await copyTables(fromSql, toSql, check);
      db.data = data;
      await db.write();
    }, to);
  } else {
    const sql = await openSql(tables, to);
    const write = (tx: Queries) => writeSql(tx, data, check);

    if (movesTables) rows = await copyTables(fromSql, toSql, check, write);
    else await sql.transaction(write);
  }
  await check.remember();

  const { messages, records = [] } = data;
  return { messages: messages.length, records: records.length, rows };
}

function isSame(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) =>
    isPostgres(path) ? shownPath(path) : realPath(path),
  );
  return first === second;
}

async function readStore(path: string): Promise<Data> {
  if (isJson(path)) return (await openDb(path)).data;

  return (await openSql(tables, path)).transaction(readSql);
}

async function readSql(tx: Queries): Promise<Data> {
  async function bodies<T>(table: string): Promise<T[]> {
    const rows = await tx.all<{ body: string }>(
      `SELECT body FROM ${table} ORDER BY id`,
    );
    return rows.map(({ body }) => JSON.parse(body));
  }

  const [extras] = await bodies<object>('extras');

  return {
    version: formatVersion,
    messages: await bodies('messages'),
    records: await bodies('records'),
    ...extras,
  };
}

async function writeSql(
  tx: Queries,
  data: Data,
  check: CopyCheck,
): Promise<void> {
  const old = await readSql(tx);
  checkConversations(old, data, check);

  for (const row of data.messages.slice(old.messages.length)) {
    await addRow(tx, row);
  }

  await tx.run('DELETE FROM records');
  for (const record of data.records ?? []) await saveRecord(tx, record);

  await tx.run('DELETE FROM extras');
  await tx.run('INSERT INTO extras (body) VALUES (?)', [
    JSON.stringify(extrasOf(data)),
  ]);
}

/** Throws unless `data` may take the place of `old`. No message is ever lost. */
function checkConversations(old: Data, data: Data, check: CopyCheck): void {
  const isStart = old.messages.every(
    (row, index) =>
      JSON.stringify(row) === JSON.stringify(data.messages[index]),
  );
  if (!isStart) check.refuse('messages');

  const fieldsOf = (each: Data): unknown[] => Object.entries(extrasOf(each));

  check.mayReplace('records', old.records ?? [], data.records ?? []);
  check.mayReplace('fields', fieldsOf(old), fieldsOf(data));
}

function extrasOf({ version, messages, records, ...extras }: Data): object {
  return extras;
}
