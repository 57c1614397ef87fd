import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { inHome } from '../../src/config.ts';
import { openMemory } from '../../src/memory.ts';
import { copyStore } from '../../src/store/copy.ts';
import { forget } from '../../src/store/forget.ts';
import { openSql } from '../../src/store/sql.ts';
import { openStore } from '../../src/store/store.ts';
import { ada, contents, filesHolding, newHome, turn } from './home.ts';

const fixture = join(import.meta.dirname, 'format-1', 'store.json');

const tables = `
  CREATE TABLE IF NOT EXISTS dishes (user_id TEXT, name TEXT, vector BYTEA);
  CREATE INDEX IF NOT EXISTS dishes_by_user ON dishes (user_id)`;

const dishes = [
  { user_id: 'bob', name: 'z\0', vector: new Uint8Array([0, 255]) },
  { user_id: 'ada', name: 'a', vector: null },
];

async function homeWithData() {
  const home = newHome();
  copyFileSync(fixture, inHome('db.json'));

  const sql = await openSql(tables);
  for (const dish of dishes) {
    await sql.run('INSERT INTO dishes VALUES (?, ?, ?)', Object.values(dish));
  }
  return home;
}

function copy(from: string, to: string) {
  return copyStore(inHome(from), inHome(to));
}

function json(path: string) {
  return JSON.parse(readFileSync(inHome(path), 'utf8'));
}

function use(db: string) {
  vi.stubEnv('AGENT_DB', db);
}

test('nothing is lost from db.json through two SQL files and back', async () => {
  await homeWithData();

  await copy('db.json', "it's.sqlite");
  await copy("it's.sqlite", 'second.sqlite');
  const second = inHome('second.sqlite');

  newHome();
  expect(await copy(second, 'db.json')).toEqual({
    messages: 4,
    records: 1,
    rows: 2,
  });

  const sql = await openSql();
  expect(JSON.stringify(json('db.json'))).toBe(JSON.stringify(json(fixture)));
  expect(await sql.all('SELECT * FROM dishes')).toEqual(dishes);
  expect(await sql.all('SELECT name FROM sqlite_schema')).toContainEqual({
    name: 'dishes_by_user',
  });
});

test.each(['agent.sqlite', 'new.sqlite', 'new.json'])(
  'a second copy to %s adds only what is new',
  async (to) => {
    await homeWithData();

    await copy('db.json', to);
    await openMemory(ada).addMessages(turn('later'));
    await copy('db.json', to);
    await copy('db.json', to);

    const messages = await openMemory(ada).getMessages();
    use(to);
    expect(await openMemory(ada).getMessages()).toEqual(messages);
    expect(await (await openSql()).all('SELECT * FROM dishes')).toEqual(dishes);
  },
);

test.each(['agent.sqlite', 'new.sqlite', 'new.json'])(
  'messages or records that only %s has are never overwritten',
  async (to) => {
    await homeWithData();
    await copy('db.json', to);
    use(to);
    const store = await openStore();

    await store.updateRecord('ada', 'profile', () => 'newer');
    await expect(copy('db.json', to)).rejects.toThrow('other records');

    await openMemory(ada).addMessages(turn('newer'));
    await expect(copy('db.json', to)).rejects.toThrow('other messages');

    expect(await store.getRecord('ada', 'profile')).toBe('newer');
    expect(contents(await openMemory(ada).getMessages())).toContain('newer');
  },
);

async function changeEverything(value: string) {
  await openMemory(ada).addMessages(turn(value));
  await (await openStore()).updateRecord('ada', 'profile', () => value);
  await (await openSql()).run(
    "UPDATE dishes SET name = ? WHERE user_id = 'ada'",
    [value],
  );
}

test.each(['agent.sqlite', 'backup.sqlite', 'backup.json'])(
  'an older backup in %s is brought up to date, time after time',
  async (to) => {
    await homeWithData();
    await copy('db.json', to);

    for (const day of ['Monday', 'Tuesday']) {
      await changeEverything(day);
      await copy('db.json', to);
    }

    const messages = await openMemory(ada).getMessages();
    use(to);
    expect(await openMemory(ada).getMessages()).toEqual(messages);
    expect(await (await openStore()).getRecord('ada', 'profile')).toBe(
      'Tuesday',
    );
    expect(await (await openSql()).all('SELECT * FROM dishes')).toEqual([
      dishes[0],
      { ...dishes[1], name: 'Tuesday' },
    ]);
  },
);

test('a backup is not overwritten from a store that has lost its data', async () => {
  await homeWithData();
  const backup = inHome('backup.sqlite');
  await copy('db.json', backup);

  writeFileSync(inHome('db.json'), '');
  await expect(copy('db.json', backup)).rejects.toThrow('other messages');

  // The conversations are there, but agent.sqlite has started afresh.
  newHome();
  copyFileSync(fixture, inHome('db.json'));
  await openSql(tables);
  await expect(copy('db.json', backup)).rejects.toThrow('other rows of dishes');
});

test('an old backup does not overwrite the newer store that it came from', async () => {
  await homeWithData();
  await copy('db.json', 'backup.sqlite');
  await (await openStore()).updateRecord('ada', 'profile', () => 'newer');
  await copy('db.json', 'second.sqlite');

  await expect(copy('backup.sqlite', 'db.json')).rejects.toThrow(
    'other records',
  );
});

test('a copy that fails at its last table leaves nothing behind', async () => {
  await homeWithData();
  use('new.sqlite');
  const sql = await openSql(tables);
  await sql.run("INSERT INTO dishes (name) VALUES ('mine')");

  await expect(copy('db.json', 'new.sqlite')).rejects.toThrow('of dishes');

  expect(await openMemory(ada).getMessages()).toEqual([]);
  expect(await sql.all('SELECT name FROM dishes')).toEqual([{ name: 'mine' }]);
});

test('a missing source, or the same file twice, is refused', async () => {
  await homeWithData();

  await expect(copy('typo.sqlite', 'a.json')).rejects.toThrow('There is no');
  await expect(copy('db.json', './db.json')).rejects.toThrow('same store');
  expect(existsSync(inHome('typo.sqlite'))).toBe(false);
});

test('forget reaches the store that was left behind', async () => {
  const home = await homeWithData();
  await copy('db.json', 'new.sqlite');
  use('new.sqlite');

  await forget('ada');

  expect(filesHolding(home, 'ada')).toEqual([]);
  expect(json('db.json').messages).toHaveLength(1);
});

test('the command leaves one whole file, and says how to use it', async () => {
  await homeWithData();
  const app = join(import.meta.dirname, '../../src/apps/copy.ts');
  const run = (...args: string[]) =>
    promisify(execFile)(process.execPath, ['--import', 'tsx', app, ...args]);

  const { stdout, stderr } = await run('db.json', 'new.sqlite');

  expect(stdout).toContain('Messages: 4. Records: 1.');
  expect(stderr).toContain('AGENT_DB=new.sqlite');
  await expect(run('db.json')).rejects.toMatchObject({ code: 2 });

  copyFileSync(inHome('new.sqlite'), inHome('backup.sqlite'));
  use('backup.sqlite');
  expect(await openMemory(ada).getMessages()).toHaveLength(3);
});

test("nobody is told to move away the file that holds db.json's tables", async () => {
  await homeWithData();
  use('agent.sqlite');
  await openMemory(ada).addMessages(turn('other'));

  await expect(copy('db.json', 'agent.sqlite')).rejects.toThrow(
    /Keep that file.*new name/,
  );
});
