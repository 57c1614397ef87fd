import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { embeddings } from '../../course/practice/embeddings.ts';
import { runSlashCommand } from '../../src/apps/terminal/commands.ts';
import { memoryCommands } from '../../src/apps/terminal/memoryCommands.ts';
import { inHome } from '../../src/config.ts';
import { countEmbedded } from '../../src/context/vectorStore.ts';
import { ada, bob, filesHolding, stores } from '../store/home.ts';
import { chatter, say, server, setScene, store } from './scene.ts';

/** Types a command, and answers its question with `reply`. Gives the output. */
async function type(line: string, reply?: string) {
  const print = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => print.mockRestore());
  print.mockClear();

  const app = { respond: vi.fn(), commands: memoryCommands };
  await runSlashCommand({ app, thread: ada, ask: async () => reply }, line);

  return print.mock.calls.join('\n');
}

async function meetAda() {
  await store(['My dog is Biscuit.', ...chatter(15)]);
  await say('My name is Lovelace.');
}

describe.each(stores)('on %s', (db) => {
  test('/memory shows what is kept about you, and about nobody else', async () => {
    setScene(db);
    await say('My name is Bob.', { thread: bob });
    expect(await type('/memory')).toMatch(/(nothing yet.*){3}/s);

    await meetAda();
    const shown = await type('/memory');

    expect(shown).toContain('name: Lovelace');
    expect(shown).toMatch(/main: 36 messages\n.*Biscuit/);
    expect(shown).toContain('32 messages read by practice');
    expect(shown).not.toContain('Bob');
  });

  test('/forget removes all of it after a yes, and keeps other users', async () => {
    const home = setScene(db);
    await say('My name is Bob.', { thread: bob });
    await meetAda();

    expect(await type('/forget', 'y')).toContain('other users: bob.');

    expect(filesHolding(home, 'Biscuit')).toEqual([]);
    expect(filesHolding(home, 'Lovelace')).toEqual([]);
    expect((await countEmbedded('ada')).size).toBe(0);
    expect((await say('What is my dog?')).system).toBe('Be brief.');
    expect((await say('Thanks', { thread: bob })).system).toContain('Bob');
  });
});

test('/forget deletes nothing without a yes, or when it is given a subject', async () => {
  setScene();
  await meetAda();

  for (const reply of ['', 'n', 'yes?', undefined])
    await type('/forget', reply);
  await type('/forget my dog', 'y');

  expect(await type('/memory')).toMatch(/Lovelace.*Biscuit/s);
});

test('what another process forgets, this one no longer recalls', async () => {
  setScene();
  await meetAda();

  const code = "(await import('./src/store/forget.ts')).forget('ada')";
  const args = ['--import', 'tsx', '--input-type=module', '-e', code];
  await promisify(execFile)(process.execPath, args);

  expect((await say('What is my dog?')).system).toBe('Be brief.');
});

test('vectors that arrive after their thread was deleted are not kept', async () => {
  setScene();
  await store(['My dog is Biscuit.']);

  server.failEmbeddings(async (body) => {
    if (JSON.stringify(body).includes('Biscuit')) rmSync(inHome('db.json'));
    return embeddings(body);
  });
  const { system } = await say('Thanks', { thread: { ...ada, name: 'new' } });

  expect([system, (await countEmbedded('ada')).size]).toEqual(['Be brief.', 0]);
});
