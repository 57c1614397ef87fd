import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { bundle, root } from '../../bin/bundle.js';
import { agentlings } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { useModel } from './scene.ts';

const model = await useModel();

/** Every live process, as `[id, parent]`. */
function processes() {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='])
    .toString()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => state && !state.startsWith('Z'));
}

function descendantsOf(id, all = processes()) {
  return all
    .filter(([, parent]) => parent === id)
    .flatMap(([child]) => [child, ...descendantsOf(child, all)]);
}

test
  .skipIf(process.platform === 'win32')
  .each(['exit', 'SIGINT', 'SIGTERM', 'SIGKILL'])(
  'no browser process outlives a program that ends by %s',
  async (how) => {
    const program = await bundle(join(root, 'test/browser/leftOpen.ts'));
    const TMPDIR = tempFolder();
    const child = spawn(process.execPath, [fileURLToPath(program)], {
      env: { ...process.env, TMPDIR },
    });
    await once(child.stdout, 'data');

    const browser = descendantsOf(`${child.pid}`);
    expect(browser.length).toBeGreaterThan(1);

    if (how === 'exit') child.stdin.end();
    else child.kill(how);
    await once(child, 'exit');

    const left = () => processes().filter(([id]) => browser.includes(id));
    await expect.poll(left, { timeout: 60_000, interval: 300 }).toEqual([]);
    if (how === 'exit') expect(readdirSync(TMPDIR)).toEqual([]);
  },
);

const evaluate = (...args) =>
  agentlings(['shop', 'eval', ...args], { home: tempFolder() });

test('the eval passes what the practice rules can do, and no more', async () => {
  const { stdout, status } = await evaluate('--model', 'practice', '--json');
  const { model: name, trials } = JSON.parse(stdout);
  const notPassed = trials.filter(({ outcome }) => outcome !== 'pass');

  expect([status, name]).toEqual([0, 'practice (not a real model)']);
  expect(notPassed.map(({ id }) => id)).toEqual([
    'add-cheapest',
    'add-by-purpose',
  ]);
});

test('a model that always clicks the first button fails every case', async () => {
  model.always('{"control":4,"method":"click","text":"","compared":false}');

  expect((await evaluate()).stdout).toContain('0/10');
});
