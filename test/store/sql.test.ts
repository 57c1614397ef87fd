import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setImmediate as tick } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { AgentError } from '../../src/errors.ts';
import { openMemory } from '../../src/memory.ts';
import { openSql, type Value } from '../../src/store/sql.ts';
import { ada, newHome, turn } from './home.ts';

const tables = 'CREATE TABLE IF NOT EXISTS t (name TEXT UNIQUE, data BYTEA)';
const insert = 'INSERT INTO t (name) VALUES (?)';
const fixture = join(import.meta.dirname, 'format-1', 'store.sqlite.bin');

test('any text comes back as it went in', async () => {
  newHome();
  const sql = await openSql();
  const unit = fc.constantFrom(...'\0\uffff0aé🙂'.split(''));

  await fc.assert(
    fc.property(fc.string({ unit }), async (text) => {
      expect(await sql.all('SELECT ? AS text', [text])).toEqual([{ text }]);
    }),
    { seed: 1, examples: [['\uffff0000']] },
  );
});

test('a lone null or a lone run of bytes is a value', async () => {
  newHome();
  const sql = await openSql(tables);
  const bytes = Buffer.from([9, 0, 1, 2]).subarray(1);

  await sql.run('INSERT INTO t (data) VALUES (?)', [bytes]);
  await sql.run('INSERT INTO t (data) VALUES (?)', [null]);

  expect(await sql.all('SELECT data FROM t')).toEqual([
    { data: new Uint8Array([0, 1, 2]) },
    { data: null },
  ]);
});

test.each([true, undefined, {}, NaN])('%s is refused', async (value) => {
  newHome();
  const sql = await openSql(tables);

  await expect(sql.run(insert, [value as Value])).rejects.toThrow(TypeError);
});

test("a failed transaction undoes its own changes, and no other caller's", async () => {
  newHome();
  const sql = await openSql(tables);

  const failing = sql.transaction(async (tx) => {
    await tx.run(insert, ['undone']);
    await tick();
    await tx.run(insert, ['undone']);
  });
  const seen = sql.all('SELECT name FROM t');
  const other = sql.run(insert, ['kept']);

  await expect(failing).rejects.toThrow('UNIQUE');
  expect(await seen).toEqual([]);
  expect(await other).toBe(1);
  expect(await sql.all('SELECT name FROM t')).toEqual([{ name: 'kept' }]);
});

test('a write waits for another connection, without blocking this process', async () => {
  const home = newHome();
  const sql = await openSql(tables);
  const other = new DatabaseSync(join(home, 'agent.sqlite'));

  other.exec("BEGIN IMMEDIATE; INSERT INTO t (name) VALUES ('first')");
  const waiting = sql.all(`${insert} RETURNING rowid`, ['second']);
  await tick();
  other.exec('COMMIT');

  expect(await waiting).toEqual([{ rowid: 2 }]);
});

test.skipIf(process.platform === 'win32')(
  'nothing is saved to a file that has been deleted',
  async () => {
    const home = newHome();
    const sql = await openSql(tables);
    rmSync(join(home, 'agent.sqlite'));

    await expect(sql.run(insert, ['lost'])).rejects.toThrow('or deleted');
  },
);

function patched(change: (bytes: Buffer) => Buffer | number) {
  return (path: string) => {
    const bytes = readFileSync(fixture);
    const result = change(bytes);
    writeFileSync(path, typeof result === 'number' ? bytes : result);
  };
}

test.each([
  ['text', 'damaged', (path: string) => writeFileSync(path, '{"messages":[]}')],
  ['a file cut short', 'damaged', patched((it) => it.subarray(0, 5000))],
  ['a file with ruined pages', 'damaged', patched((it) => it.fill(7, 4096))],
  ['a newer format', 'format 2', patched((it) => it.writeUInt32BE(2, 60))],
  [
    "another program's database",
    'another program',
    (path: string) => new DatabaseSync(path).exec('CREATE TABLE a (b)'),
  ],
])('%s is named, and left untouched', async (_, reason, make) => {
  const path = join(newHome('agent.sqlite'), 'agent.sqlite');
  make(path);
  const before = readFileSync(path);

  const error = await openMemory(ada)
    .addMessages(turn('a'))
    .catch((error) => error);

  expect(error).toBeInstanceOf(AgentError);
  expect(error.message).toContain(path);
  expect(error.message).toContain(reason);
  expect(readFileSync(path).equals(before)).toBe(true);
});
