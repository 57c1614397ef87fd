import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { root } from '../../bin/bundle.js';
import { tempFolder } from '../support/files.ts';

const stop = pathToFileURL(join(root, 'src/apps/stop.ts'));

/** A program that is told to stop, and then takes `ms` to finish. */
async function started(how, ms) {
  const cwd = tempFolder();
  const run = `"${process.execPath}" --import ${import.meta.resolve('tsx')} a.mjs`;

  writeFileSync(
    join(cwd, 'a.mjs'),
    `import { untilStopped } from '${stop}';
    setInterval(() => undefined, 1000);
    const stopped = untilStopped();
    console.log('ready');
    const status = await stopped;
    console.log('finishing');
    setTimeout(() => (console.log('finished'), process.exit(status)), ${ms});`,
  );
  const scripts = { go: run };
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ scripts }));

  const child =
    how === 'npm'
      ? spawn('npm', ['run', '-s', 'go'], { cwd, detached: true })
      : spawn('sh', ['-c', `exec ${run}`], { cwd, detached: true });
  const closed = once(child, 'close');
  onTestFinished(() => {
    if (!child.stdout.closed) process.kill(-child.pid, 'SIGKILL');
  });

  let said = '';
  child.stdout.on('data', (text) => (said += text));
  const says = (word) =>
    vi.waitUntil(() => said.includes(word), { timeout: 60_000, interval: 5 });
  await says('ready');

  return { child, says, closed, said: () => said };
}

describe.skipIf(process.platform === 'win32')('a long-running program', () => {
  test('finishes when npm is told to stop', async () => {
    const { child, says, closed, said } = await started('npm', 0);

    child.kill('SIGTERM');
    await says('finished');
    await closed;

    expect(said()).toBe('ready\nfinishing\nfinished\n');
  });

  test('takes one Ctrl-C that arrives twice for one', async () => {
    const { child, says, closed, said } = await started('alone', 300);

    child.kill('SIGINT');
    await says('finishing');
    child.kill('SIGINT');

    expect((await closed)[0]).toBe(130);
    expect(said()).toContain('finished');
  });

  test('ends at once on a second Ctrl-C', async () => {
    const { child, says, closed, said } = await started('alone', 100_000);

    child.kill('SIGINT');
    await says('finishing');
    await sleep(600);
    child.kill('SIGINT');

    expect((await closed)[0]).toBe(130);
    expect(said()).not.toContain('finished');
  });
});
