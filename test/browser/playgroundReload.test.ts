import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../bin/bundle.js';
import { start } from '../support/cli.ts';
import { read, write } from '../support/files.ts';
import { makeWorkspace } from '../support/workspace.ts';
import { eventually, openPage, press, textOf } from './playgroundScene.ts';
import { useModel } from './scene.ts';

const model = await useModel();

function serve(args) {
  const home = makeWorkspace(1, []);
  cpSync(join(root, 'src'), home, { recursive: true });

  const command = start(['serve', ...args], {
    home,
    env: { AGENT_WORKSPACE: home },
  });
  onTestFinished(() => {
    command.child.kill();
    return command.done;
  });
  return { home, ...command };
}

test('a save reloads the page, and a broken one shows its error until the next', async () => {
  const { home, output, child } = serve(['--port', '0']);
  await eventually(() => output.stderr).toContain('Serving at');
  const [url] = /http:\S+/.exec(output.stderr);

  const page = await openPage(url);
  await page.getByLabel('Message', { exact: true }).fill('Half a thought');
  const prompt = read(home, 'systemPrompt.ts');

  write(home, 'systemPrompt.ts', `const = 1;\n${prompt}`);
  await textOf(page, '.banner').toContain('systemPrompt.ts:1: Syntax error');

  write(home, 'systemPrompt.ts', `throw new Error('Oh no');\n${prompt}`);
  await textOf(page, '.banner').toMatch(/Oh no.*systemPrompt\.ts:1/s);

  write(
    home,
    'systemPrompt.ts',
    prompt.replace('personal assistant', 'pirate'),
  );
  await page.locator('body:has(.banner:empty) #message').waitFor();

  model.play('Arr.');
  await press(page, 'Send');
  await textOf(page, '.beside').toMatch(/You are a pirate.*Half a thought/s);

  child.kill('SIGKILL');
  await textOf(page, '.banner').toContain('not answering');
});

test('a port that is taken ends the command, with the reason', async () => {
  const other = createServer().listen(0, '127.0.0.1');
  await once(other, 'listening');
  onTestFinished(() => other.close());

  const { status, stderr } = await serve([
    '--port',
    String(other.address().port),
  ]).done;
  expect(stderr).toContain('Check --port');
  expect(status).toBe(1);
});
