// What every store must do. A new store joins the list in home.ts.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'esbuild';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openMemory } from '../../src/memory.ts';
import { forget } from '../../src/store/forget.ts';
import { positionOf } from '../../src/store/position.ts';
import { openSql } from '../../src/store/sql.ts';
import { openStore } from '../../src/store/store.ts';
import { recentTurns } from '../../src/store/turns.ts';
import type { Message } from '../../src/types.ts';
import {
  ada,
  bob,
  contents,
  filesHolding,
  newHome,
  onPostgres,
  stores,
  turn,
} from './home.ts';

const onPosix = test.skipIf(process.platform === 'win32' || onPostgres);

// Compiled once, where it can find the packages: tsx in each process is slow.
const script = join(
  import.meta.dirname,
  `../../node_modules/.cache/writer-${process.pid}.mjs`,
);

beforeAll(async () => {
  await build({
    entryPoints: [join(import.meta.dirname, 'writer.ts')],
    outfile: script,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  return () => rmSync(script);
});

async function startWriter(name: string, turns: number) {
  const child = spawn(process.execPath, [script, name, `${turns}`], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));

  const closed = once(child, 'close');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  await lines.next();

  return { child, lines, closed };
}

function countTo(count: number) {
  return Array.from({ length: count }, (_, index) => `${index + 1}`);
}

describe.each(stores)('%s', (db) => {
  test('starts empty', async () => {
    newHome(db);
    const store = await openStore();

    expect(await openMemory(ada).getMessages()).toEqual([]);
    expect(await store.countMessages(ada)).toBe(0);
    expect(await store.listThreads('ada')).toEqual(new Map());
    expect(await store.getRecord('ada', 'notes')).toBeUndefined();
  });

  test('gives back every field and every character', async () => {
    newHome(db);
    const messages = [
      { role: 'user', content: 'a\0b \ud83d \uffff0041 🙂 "\'; --\r\n' },
      {
        role: 'assistant',
        content: null,
        tool_calls: [
          { id: 'c', type: 'function', function: { name: 'f', arguments: '' } },
        ],
        replay: { provider: 'p', message: { signature: [1, null] } },
        position: 'not ours',
      },
      { role: 'tool', tool_call_id: 'c', content: '', status: 'started' },
    ] as Message[];

    await openMemory(ada).addMessages(messages);

    expect(await openMemory(ada).getMessages()).toMatchObject(messages);
  });

  test('keeps users and threads apart, however alike their names', async () => {
    newHome(db);
    const names = ['a', 'A', 'a\0', 'a\ud800', 'a\ufffd', '%', '__proto__'];
    const store = await openStore();

    for (const name of names) {
      await openMemory({ user: name, name: 'x' }).addMessages(turn(name));
      await openMemory({ user: 'u', name }).addMessages(turn(name));
      await store.updateRecord(name, 'key', () => name);
    }

    for (const name of names) {
      const own = await openMemory({ user: name, name: 'x' }).getMessages();
      expect(contents(own)).toEqual(contents(turn(name)));
      expect(await store.getRecord(name, 'key')).toBe(name);
    }
    expect([...(await store.listThreads('u'))]).toEqual(
      names.map((name) => [name, 2]),
    );
  });

  test('saves all of a batch or none', async () => {
    newHome(db);
    const unsavable = { role: 'user', content: 'b', size: 1n } as Message;

    const saving = openMemory(ada).addMessages([...turn('a'), unsavable]);

    await expect(saving).rejects.toThrow('BigInt');
    expect(await openMemory(ada).getMessages()).toEqual([]);
  });

  test('gives the recent whole turns of any thread, with their positions', async () => {
    newHome(db);
    let threads = 0;

    await fc.assert(
      fc.property(
        fc.array(fc.integer({ min: 0, max: 260 }), { maxLength: 4 }),
        fc.integer({ min: 0, max: 260 }),
        async (turnStarts, size) => {
          const memory = openMemory({ user: 'ada', name: `${threads++}` });
          const log = Array.from({ length: size }, (_, index) => ({
            role: turnStarts.includes(index) ? 'user' : 'assistant',
            content: `${index}`,
          })) as Message[];

          await memory.addMessages(log);
          const recent = await memory.getMessages();

          expect(contents(recent)).toEqual(contents(recentTurns(log)));
          expect(recent.map(positionOf).map(String)).toEqual(contents(recent));
        },
      ),
      {
        seed: 1,
        numRuns: 20,
        examples: [
          [[0, 49, 50, 51], 250],
          [[0, 10, 51], 250],
          [[51], 250],
        ],
      },
    );
  });

  test('reads a range by position, within the ends of the thread', async () => {
    newHome(db);
    await openMemory(ada).addMessages(turn('a'));
    await openMemory(bob).addMessages(turn('other'));
    await openMemory(ada).addMessages(turn('b'));
    const { readMessages, countMessages } = await openStore();

    expect(await countMessages(ada)).toBe(4);
    expect(contents(await readMessages(ada, 1, 3))).toEqual(['Re: a', 'b']);
    expect((await readMessages(ada, -2, 1)).map(positionOf)).toEqual([0]);
    expect((await readMessages(ada, 3, Infinity)).map(positionOf)).toEqual([3]);
    expect(await readMessages(ada, 0, -1)).toEqual([]);
  });

  test('keeps the digest of a start as the thread grows', async () => {
    newHome(db);
    const { digest } = await openStore();
    await openMemory(ada).addMessages(turn('a'));
    await openMemory(bob).addMessages(turn('b'));
    const before = await digest(ada, 2);

    expect(await digest(ada, 3)).toBeUndefined();
    await openMemory(ada).addMessages(turn('c'));

    expect(await digest(ada, 2)).toBe(before);
    expect(await digest(ada, 3)).not.toBe(before);
    expect(await digest(bob, 2)).not.toBe(before);
    expect(await digest(ada, 0)).toBe('');
  });

  test('adds, changes and removes records', async () => {
    newHome(db);
    const { updateRecord, listRecords } = await openStore();

    await updateRecord('ada', 'z', () => [1]);
    await updateRecord('ada', 'gone', () => 1);
    await updateRecord('ada', 'a', () => null);
    await updateRecord('ada', 'z', (old) => [...(old as number[]), 2]);
    await updateRecord('ada', 'gone', () => undefined);

    expect([...(await listRecords('ada'))]).toEqual([
      ['z', [1, 2]],
      ['a', null],
    ]);
  });

  test('loses nothing to six processes at once', async () => {
    newHome(db);
    const names = countTo(6);
    const writers = await Promise.all(names.map((it) => startWriter(it, 8)));

    for (const { child } of writers) child.stdin.end();
    for (const { closed } of writers) expect(await closed).toEqual([0, null]);

    const store = await openStore();
    expect(contents(await openMemory(ada).getMessages())).toEqual(countTo(48));
    expect(await store.getRecord('ada', 'count')).toBe(48);
    for (const name of names) {
      expect(await store.countMessages({ user: 'ada', name })).toBe(16);
    }
  });

  test('keeps what was saved, and frees its locks, after kill -9', async () => {
    newHome(db);
    const names = countTo(3);
    const writers = await Promise.all(names.map((it) => startWriter(it, 1e6)));
    let saved = 0;

    await Promise.all(
      writers.map(async ({ child, lines, closed }) => {
        child.stdin.end();

        for (let own = 1; !(await lines.next()).done; own++, saved++) {
          if (own === 5) child.kill('SIGKILL');
        }
        await closed;
      }),
    );

    const memory = openMemory(ada);
    await memory.takeTurn(() => memory.addMessages([]));

    const store = await openStore();
    const log = contents(await store.readMessages(ada, 0, Infinity));
    expect(saved).toBeGreaterThanOrEqual(15);
    expect(log.length).toBeGreaterThanOrEqual(saved);
    expect(log).toEqual(countTo(log.length));
    for (const name of names) {
      expect((await store.countMessages({ user: 'ada', name })) % 2).toBe(0);
    }
  });

  test('forgets one user, down to the bytes, and nobody else', async () => {
    const home = newHome(db);
    const store = await openStore();
    const sql = await openSql(`
      CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, user_id TEXT);
      CREATE TABLE IF NOT EXISTS steps (run TEXT REFERENCES runs, user_id TEXT);
      CREATE TABLE IF NOT EXISTS prices (model TEXT)`);

    for (const thread of [ada, bob]) {
      const secret = `secret of ${thread.user}`;
      await openMemory(thread).addMessages(turn(secret.repeat(900)));
      await store.updateRecord(thread.user, 'key', () => `old ${secret}`);
      await store.updateRecord(thread.user, 'key', () => secret);
      await sql.run('INSERT INTO runs VALUES (?, ?)', [secret, thread.user]);
      await sql.run('INSERT INTO steps VALUES (?, ?)', [secret, thread.user]);
    }
    await forget('nobody');
    expect(await store.countMessages(ada)).toBe(2);
    if (!onPostgres) expect(filesHolding(home, 'secret of ada')).toContain(db);

    await forget('ada');

    expect(filesHolding(home, 'secret of ada')).toEqual([]);
    expect(await store.listThreads('ada')).toEqual(new Map());
    expect(await store.countMessages(bob)).toBe(2);
    expect(await store.getRecord('bob', 'key')).toBe('secret of bob');
    expect(await sql.all('SELECT user_id FROM steps')).toEqual([
      { user_id: 'bob' },
    ]);
  });

  test('forgets the reply of a first turn that was under way', async () => {
    const home = newHome(db);
    const memory = openMemory(ada);
    let forgetting: Promise<void> | undefined;

    await memory.takeTurn(async () => {
      forgetting = forget('ada');
      await new Promise((later) => setTimeout(later, 50));
      await memory.addMessages(turn('late secret'));
    });
    await forgetting;

    expect(await memory.getMessages()).toEqual([]);
    expect(filesHolding(home, 'late secret')).toEqual([]);
  });

  onPosix('makes a private file, and keeps permissions once set', async () => {
    const path = join(newHome(db), db);

    await openMemory(ada).addMessages(turn('a'));
    expect(statSync(path).mode & 0o777).toBe(0o600);

    chmodSync(path, 0o664);
    await openMemory(ada).addMessages(turn('b'));
    expect(statSync(path).mode & 0o777).toBe(0o664);
  });

  onPosix('saves through a link, and shares its locks', async () => {
    const home = newHome(db);
    symlinkSync(join('synced', db), join(home, db));

    await openMemory(ada).addMessages(turn('a'));
    expect(lstatSync(join(home, db)).isSymbolicLink()).toBe(true);

    await openMemory(ada).takeTurn(async () => {
      vi.stubEnv('AGENT_DB', join('synced', db));
      const direct = openMemory(ada);
      const second = direct.takeTurn(async () => {}, AbortSignal.timeout(1));

      await expect(second).rejects.toThrow('aborted');
      expect(await direct.getMessages()).toHaveLength(2);
    });
  });
});
