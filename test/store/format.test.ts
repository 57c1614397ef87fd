// The files in format-1/ are frozen: people have data like them. If a change
// fails here, raise the format version and upgrade old files as they open.

import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openMemory } from '../../src/memory.ts';
import { copyStore } from '../../src/store/copy.ts';
import { openStore } from '../../src/store/store.ts';
import { ada, newHome, turn } from './home.ts';

const folder = join(import.meta.dirname, 'format-1');
const whole = JSON.parse(readFileSync(join(folder, 'store.json'), 'utf8'));

test.each([
  ['db.json', 'store.json'],
  ['agent.sqlite', 'store.sqlite.bin'],
])('a format 1 %s opens whole, and takes more', async (db, fixture) => {
  const home = newHome(db);
  copyFileSync(join(folder, fixture), join(home, db));

  await copyStore(join(home, db), join(home, 'out.json'));
  const out = JSON.parse(readFileSync(join(home, 'out.json'), 'utf8'));
  expect(out).toEqual(whole);

  await openMemory(ada).addMessages(turn('more'));
  const store = await openStore();

  expect(await openMemory(ada).getMessages()).toMatchObject([
    ...whole.messages.filter((row: { user: string }) => row.user === 'ada'),
    ...turn('more'),
  ]);
  expect(await store.getRecord('ada', 'profile')).toEqual({ name: 'Ada' });
  expect(await store.digest(ada, 5)).toBe('UztShvEJjqcdtcu4');
});
