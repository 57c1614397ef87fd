import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { newHome } from './home.ts';

const urlOf = (file) => new URL(`../../src/${file}`, import.meta.url).href;

const hook = `export function resolve(name) { throw new Error('Resolved ' + name) }`;

const program = `
  import { register } from 'node:module';
  import { openMemory } from '${urlOf('memory.ts')}';
  import { openStore } from '${urlOf('store/store.ts')}';

  async function turn() {
    const memory = openMemory();
    await memory.takeTurn(() => memory.addMessages([{ role: 'user', content: 'Hi' }]));
    await openStore();
    console.log(String((await memory.getMessages()).length));
  }

  await turn();
  register(${JSON.stringify(`data:text/javascript,${hook}`)});
  await turn();`;

// Each import() makes work for the loader's thread, whose heap then grows.
test('after the first turn, a turn on SQL asks the module loader for nothing', async () => {
  newHome('agent.sqlite');
  const args = ['--import', 'tsx', '--input-type=module', '--eval', program];

  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(stdout).toBe('1\n2\n');
});
