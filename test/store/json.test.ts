import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openMemory } from '../../src/memory.ts';
import { forget } from '../../src/store/forget.ts';
import { positionOf } from '../../src/store/position.ts';
import { openSql } from '../../src/store/sql.ts';
import { openStore } from '../../src/store/store.ts';
import { ada, contents, filesHolding, newHome, turn } from './home.ts';

test('positions follow an edit by hand, and the digest tells of it', async () => {
  const path = join(newHome(), 'db.json');
  const store = await openStore();
  await openMemory(ada).addMessages([...turn('a'), ...turn('b'), ...turn('c')]);
  const before = [await store.digest(ada, 2), await store.digest(ada, 4)];

  const data = JSON.parse(readFileSync(path, 'utf8'));
  data.messages.splice(2, 2);
  writeFileSync(path, JSON.stringify(data));

  const messages = await openMemory(ada).getMessages();
  expect(messages.map(positionOf)).toEqual([0, 1, 2, 3]);
  expect(contents(await store.readMessages(ada, 2, 3))).toEqual(['c']);
  expect(await store.digest(ada, 2)).toBe(before[0]);
  expect(await store.digest(ada, 4)).not.toBe(before[1]);
});

test('a file saved with a BOM and CRLF reads the same', async () => {
  const path = join(newHome(), 'db.json');
  await openMemory(ada).addMessages(turn('a'));
  const clean = await openMemory(ada).getMessages();

  const text = readFileSync(path, 'utf8');
  writeFileSync(path, `\ufeff${text.replaceAll('\n', '\r\n')}`);

  expect(await openMemory(ada).getMessages()).toEqual(clean);
});

test('records are plain to read, and an unchanged one is not written', async () => {
  const path = join(newHome(), 'db.json');
  const store = await openStore();

  await store.updateRecord('ada', 'profile', () => ({ name: 'Ada' }));
  const { ino } = statSync(path, { bigint: true });
  await store.updateRecord('ada', 'profile', () => ({ name: 'Ada' }));

  expect(statSync(path, { bigint: true }).ino).toBe(ino);
  expect(JSON.parse(readFileSync(path, 'utf8')).records).toEqual([
    { user: 'ada', key: 'profile', value: { name: 'Ada' } },
  ]);
});

const record = '{"user":"a","key":"k","value":1}';

test.each([
  ['{"messages":[', 'JSON'],
  ['{"posts":[]}', 'no "messages" list'],
  ['{"version":2,"messages":[]}', 'format 2'],
  ['{"messages":[{"role":"user","content":"","user":7}]}', 'message 1'],
  ['{"messages":[],"records":{}}', '"records" is not a list'],
  ['{"messages":[],"records":[{"key":"k"}]}', 'record 1 needs'],
  [`{"messages":[],"records":[${record},${record}]}`, 'record 2 repeats'],
])('%s is explained, and left untouched', async (text, reason) => {
  const path = join(newHome(), 'db.json');
  writeFileSync(path, text);

  const saving = openMemory(ada).addMessages(turn('a'));

  await expect(saving).rejects.toThrow(path);
  await expect(saving).rejects.toThrow(reason);
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('a draft that a crash left is neither in the way nor remembered', async () => {
  const home = newHome();
  const draft = join(home, 'db.json.tmp');

  writeFileSync(draft, '{"messa', { mode: 0o400 });
  await openMemory(ada).addMessages(turn('a'));
  expect(await openMemory(ada).getMessages()).toHaveLength(2);

  writeFileSync(draft, '{"messages":[{"user":"bob","content":"secret');
  await forget('bob');
  expect(filesHolding(home, 'secret')).toEqual([]);
});

test('forget does what it can, and names the file that it could not read', async () => {
  const home = newHome('other.sqlite');
  writeFileSync(join(home, 'db.json'), '{');
  const sql = await openSql(
    'CREATE TABLE IF NOT EXISTS t (user_id TEXT)',
    join(home, 'agent.sqlite'),
  );
  await sql.run("INSERT INTO t VALUES ('ada')");

  await expect(forget('ada')).rejects.toThrow(/Not everything.*db\.json/);
  expect(await sql.all('SELECT * FROM t')).toEqual([]);
});

test.each(['notes.txt', 'mysql://me:hunter2@localhost/a.json'])(
  'AGENT_DB=%s is refused, without being shown',
  async (name) => {
    newHome(name);

    await expect(openMemory().getMessages()).rejects.toThrow(
      /^AGENT_DB must be the path of a \.json or a \.sqlite file, or a postgres:\/\/ URL\.$/,
    );
  },
);
