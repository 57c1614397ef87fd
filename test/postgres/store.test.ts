import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inHome } from '../../src/config.ts';
import { unread } from '../../src/context/bookmark.ts';
import { searchVectors } from '../../src/context/vectorSearch.ts';
import { addPieces } from '../../src/context/vectorStore.ts';
import { openMemory } from '../../src/memory.ts';
import { copyStore } from '../../src/store/copy.ts';
import { forget } from '../../src/store/forget.ts';
import { withStoreLock } from '../../src/store/lock.ts';
import { openSql } from '../../src/store/sql.ts';
import { openStore } from '../../src/store/store.ts';
import { ada, contents, newHome, turn } from '../store/home.ts';
import { agentlings } from '../support/cli.ts';
import { admin, asAnotherProcess, restartPostgres } from './database.ts';

const url = () => process.env.TEST_DB;
const tables = `CREATE TABLE IF NOT EXISTS dishes (
  id INTEGER PRIMARY KEY, user_id TEXT, name TEXT, photo BYTEA, at INTEGER)`;
const addDish =
  'INSERT INTO dishes (user_id, name, photo, at) VALUES (?, ?, ?, ?)';

test('values come back as they do from SQLite', async () => {
  newHome();
  const sql = await openSql(tables);
  const row = { name: "a\0'?", photo: new Uint8Array([0, 255]), at: 2 ** 50 };

  await sql.run(addDish, ['ada', ...Object.values(row)]);

  expect(
    await sql.all(
      `SELECT '?' AS "a?", name, photo, at FROM dishes WHERE id = ?`,
      [1],
    ),
  ).toStrictEqual([{ 'a?': '?', ...row }]);
});

test('many processes can be the first to open a database', async () => {
  newHome();
  const urls = Array.from({ length: 8 }, (_, n) => asAnotherProcess(`p${n}`));

  const added = await Promise.all(
    urls.map(async (each) =>
      (await openSql(tables, each)).run(addDish, ['ada', each, null, 0]),
    ),
  );

  expect(added).toEqual(urls.map(() => 1));
});

test('far more runs than connections can hold locks and write at once', async () => {
  newHome();
  const names = Array.from({ length: 60 }, (_, n) => `${n}`);
  let holding = 0;

  await Promise.all(
    names.map((name) => {
      const memory = openMemory({ user: 'ada', name });

      return memory.takeTurn(async () => {
        holding++;
        await vi.waitUntil(() => holding === names.length, 60_000);
        await memory.addMessages(turn(name));
      });
    }),
  );

  expect((await (await openStore()).listThreads('ada')).size).toBe(60);
});

test('a run outlives a restart, if nobody has taken its lock meanwhile', async () => {
  newHome();
  const memory = openMemory(ada);

  await memory.takeTurn(async () => {
    await memory.addMessages(turn('before'));
    await restartPostgres();
    await memory.addMessages(turn('after'));
  });

  expect(await memory.getMessages()).toHaveLength(4);
});

test('a holder whose lock was taken in a restart can save nothing more', async () => {
  newHome();
  const sql = await openSql(tables);
  const other = { store: asAnotherProcess(), name: 'thread' };
  const take = (signal?) => withStoreLock(other, async () => 'taken', signal);

  await withStoreLock({ ...other, store: url() }, async () => {
    await expect(take(AbortSignal.timeout(200))).rejects.toThrow('aborted');

    await restartPostgres();
    expect(await take()).toBe('taken');

    const late = sql.run(addDish, ['ada', 'late', null, 0]);
    await expect(late).rejects.toThrow('lost its lock');
  });

  expect(await sql.all('SELECT name FROM dishes')).toEqual([]);
});

test('a new holder waits for a write that the old one has under way', async () => {
  newHome();
  const sql = await openSql(tables);
  const other = await openSql(tables, asAnotherProcess());
  const locks = "FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1";
  let seen: Promise<unknown>;

  await withStoreLock({ store: url(), name: 'thread' }, () =>
    sql.transaction(async (tx) => {
      await admin(`SELECT pg_terminate_backend(pid) ${locks}`);

      seen = withStoreLock({ store: asAnotherProcess(), name: 'thread' }, () =>
        other.all('SELECT name FROM dishes'),
      );
      await vi.waitUntil(
        async () => (await admin('SELECT FROM pg_locks WHERE NOT granted'))[0],
        60_000,
      );
      await tx.run(addDish, ['ada', 'in time', null, 0]);
    }),
  );

  expect(await seen).toEqual([{ name: 'in time' }]);
});

test('a save whose answer is lost is not repeated, and none follows it', async () => {
  newHome();
  const { hostname, port } = new URL(url());
  let isArmed = false;

  const relay = createServer((client) => {
    const server = connect(Number(port), hostname);
    client.on('error', () => {}).pipe(server);
    server
      .on('error', () => {})
      .on('data', (bytes) => {
        if (!isArmed || !bytes.includes('COMMIT')) return client.write(bytes);
        isArmed = false;
        client.destroy();
      });
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => void relay.close());

  vi.stubEnv('AGENT_DB', url().replace(`:${port}`, `:${relay.address().port}`));
  const memory = openMemory(ada);
  await memory.getMessages();

  await memory.takeTurn(async () => {
    isArmed = true;
    await expect(memory.addMessages(turn('a'))).rejects.toThrow('broke');
    await expect(memory.addMessages(turn('b'))).rejects.toThrow('its lock');
  });

  expect(contents(await memory.getMessages())).toEqual(['a', 'Re: a']);
});

test('a copy to Postgres and back loses nothing, and recall works on it', async () => {
  newHome();
  vi.stubEnv('AGENT_DB', 'db.json');
  const fixture = join(import.meta.dirname, '../store/format-1/store.json');
  copyFileSync(fixture, inHome('db.json'));

  const dish = ['ada', 'z\0', new Uint8Array([0, 255]), 1];
  await (await openSql(tables)).run(addDish, dish);
  const vectors = [
    [1, 0],
    [-1, 2],
    [-1, 2],
    [0, -1],
  ];
  await addPieces(ada, 'm', {
    from: unread,
    to: { count: 4, digest: 'x', probe: [1, 1] },
    pieces: vectors.map((vector, position) => ({ position, piece: 0, vector })),
  });

  await copyStore(inHome('db.json'), url());
  vi.stubEnv('AGENT_DB', url());
  const search = { query: [-1, 1], model: 'm', top: 3, thread: ada, end: 3 };
  const found = await searchVectors(search);
  expect(found.map(({ position }) => position)).toEqual([2, 0]);

  await copyStore(inHome('db.json'), url());
  await (await openSql(tables)).run(addDish, dish);
  await expect(copyStore(inHome('db.json'), url())).rejects.toThrow(
    /^postgres:\/\/[\d.:]+\/test_\w+ already holds other rows of dishes/,
  );

  newHome();
  await copyStore(url(), inHome('db.json'));
  vi.stubEnv('AGENT_DB', 'db.json');

  const json = (path) => JSON.parse(readFileSync(path, 'utf8'));
  const rows = await (await openSql()).all('SELECT * FROM dishes ORDER BY id');
  expect(json(inHome('db.json'))).toEqual(json(fixture));
  expect(rows.map(Object.values)).toEqual([
    [1, ...dish],
    [2, ...dish],
  ]);
  expect((await searchVectors(search))[0].position).toBe(2);
});

test('a backup of Postgres is brought up to date', async () => {
  newHome();
  const backup = inHome('backup.sqlite');
  const sql = await openSql(tables);
  await sql.run(addDish, ['ada', 'soup', new Uint8Array([0, 255]), 1]);

  await copyStore(url(), backup);
  await sql.run('UPDATE dishes SET at = 2');
  await copyStore(url(), backup);

  const copied = await openSql('', backup);
  expect(await copied.all('SELECT at FROM dishes')).toEqual([{ at: 2 }]);
});

test("forget leaves another program's tables alone", async () => {
  newHome();
  await admin("CREATE TABLE orders AS SELECT 'ada' AS user_id", url());

  await forget('ada');

  expect(await admin('SELECT * FROM orders', url())).toHaveLength(1);
});

test('a database in a newer format is refused', async () => {
  newHome();
  await openSql();
  await admin('UPDATE agentlings.format SET version = 2', url());

  await expect(openSql('', asAnotherProcess())).rejects.toThrow('format 2');
});

test.each([
  ['a wrong password', (it) => it.replace('@', 'Wrong1@'), 'refused'],
  ['a missing database', (it) => `${it}_missing`, 'does not exist'],
  ['a # in the password', (it) => it.replace('@', '#x@'), '%23'],
  ['a good URL', (it) => it, 'opens, with 0 thread'],
])('the doctor reports %s, and prints no password', async (_, edit, said) => {
  const env = { AGENT_DB: edit(url()) };
  const { all } = await agentlings(['learn', 'doctor'], {
    home: newHome(),
    env,
  });

  expect(all).toContain(said);
  expect(all).not.toContain(new URL(url()).password);
});
