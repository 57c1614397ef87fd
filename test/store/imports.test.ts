import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { newHome } from './home.ts';

const urlOf = (file) => new URL(`../../src/${file}`, import.meta.url).href;

const program = `
  import { registerHooks } from 'node:module';
  import { openMemory } from '${urlOf('memory.ts')}';
  import { openStore } from '${urlOf('store/store.ts')}';

  async function turn() {
    const memory = openMemory();
    await memory.takeTurn(() => memory.addMessages([{ role: 'user', content: 'Hi' }]));
    await openStore();
    console.log(String((await memory.getMessages()).length));
  }

  await turn();
  registerHooks({ resolve(name) { throw new Error('Resolved ' + name) } });
  await turn();`;

test('after the first turn, a turn on SQL asks the module loader for nothing', async () => {
  newHome('agent.sqlite');
  const args = ['--import', 'tsx', '--input-type=module', '--eval', program];

  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(stdout).toBe('1\n2\n');
});
