import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from 'vitest';
import { wrongKey } from '../../course/practice/faults.ts';
import { bin } from '../support/cli.ts';
import { read } from '../support/files.ts';
import { setUp } from '../support/server.ts';
import { openTerminal, terminalTest as test } from '../support/tmux.ts';

const prompt = /you ›\s*$/;
const note = {
  calls: [{ name: 'write_note', args: { name: 'trip', text: 'boots\x1b[2J' } }],
};

async function openChat(env = {}) {
  const { server, home, options } = await setUp();
  const terminal = openTerminal(['chat'], {
    home,
    env: { ...options.env, ...env },
  });
  await terminal.see(prompt);

  const said = () =>
    server.requests.map(({ body }) => body.messages.at(-1).content);
  return { ...terminal, server, home, options, said };
}

test('a chat has line editing, history and pasting, and outlives an error', async () => {
  const { server, type, press, see, said, tmux } = await openChat();
  server.play('**One**', wrongKey, 'Three');

  press('ello', 'Home');
  await see('› ello');
  press('H');
  await see('› Hello');
  press('Enter');
  await see(/^One\s+you ›\s*$/m);

  press('Up', ' again', 'Enter');
  await see(/OPENAI_API_KEY[\s\S]*you ›\s*$/);

  tmux('set-buffer', 'line one\nline two\n');
  tmux('paste-buffer');
  await see(/Three\s+you ›\s*$/);

  expect(said()).toEqual(['Hello', 'Hello again', 'line one\nline two']);
  type('/exit');
  await see('exit 0');
});

test('slash commands list and change threads', async () => {
  const { server, type, see, press } = await openChat();
  server.play('One');

  type('Hi');
  await see(/One\s+you ›\s*$/);
  type('/new');
  await see(/Now in thread chat-1/);
  type('/threads');
  await see(/ {2}main \(2 messages\)\n\* chat-1 \(0 messages\)/);
  type('/help');
  await see(/\/new .*\n\/threads /);

  press('C-d');
  await see('exit 0');
});

test('approval shows the exact arguments, and Enter means no', async () => {
  const { server, home, type, press, see } = await openChat();
  server.play(note, 'Not saved.', note, 'It is saved.');

  type('Note it');
  await see(
    /write_note needs your approval:[\s\S]*"boots\\u001b\[2J"[\s\S]*\[y\/N\]/,
  );
  press('Enter');
  await see(/Not saved\.\s+you ›\s*$/);
  expect(existsSync(join(home, 'notes'))).toBe(false);

  type('Please');
  await see(/\[y\/N\]\s*$/);
  type('y');
  await see('It is saved.');
  expect(read(home, 'notes/trip.md')).toBe('boots\x1b[2J');
});

test('a yes that was typed ahead approves nothing, and the question outlives the chat', async () => {
  const { server, home, options, type, press, see } = await openChat();
  let release: (() => void) | undefined;
  server.play(() => new Promise((resolve) => (release = () => resolve(note))));

  type('Note it');
  await expect.poll(() => release, { timeout: 60_000 }).toBeDefined();
  type('y');
  await new Promise((resolve) => setTimeout(resolve, 500));
  release();

  await see(/\[y\/N\]\s*$/);
  press('C-c');
  await see('Press Ctrl-C again');
  press('C-c');
  await see('exit 130');
  expect(existsSync(join(home, 'notes'))).toBe(false);

  await openTerminal(['chat'], options).see(/write_note needs your approval/);
});

test('the spinner names the tool, Ctrl-C stops the turn, and the chat goes on', async () => {
  const silent = createServer().listen(0, '127.0.0.1');
  await new Promise((resolve) => silent.on('listening', resolve));

  const { server, type, press, see } = await openChat({
    AGENT_WEATHER_URL: `http://127.0.0.1:${silent.address().port}`,
  });
  server.play(
    { calls: [{ name: 'get_weather', args: { city: 'Oslo' } }] },
    'Still here.',
  );

  type('Weather?');
  await see('Running get_weather');
  press('C-c');
  await see(/Interrupted\.[\s\S]*you ›\s*$/);

  type('Hello?');
  await see('Still here.');
  silent.close().closeAllConnections();
});

test('a yes that was typed ahead approves nothing in one turn either', async () => {
  const { server, home, options } = await setUp();
  const { type, press, see } = openTerminal(['chat', 'Note it'], options);

  server.play(async () => {
    type('y');
    await see(/y$/m);
    return note;
  });

  await see('[y/N]');
  press('n');
  await see(/\[y\/N\] n\s*$/);

  press('C-c');
  await see(/Left waiting[\s\S]*exit 130/);
  expect(existsSync(join(home, 'notes'))).toBe(false);
});

test('Ctrl-Z gives the shell back, and the chat goes on after fg', async () => {
  const { server, tmux, type, press, see } = await openChat();
  server.play('Still here.');

  // As under npm, the chat is not the process that the shell waits for.
  tmux('new-window', 'env', 'PS1=shell>', 'sh', '-i');
  type(`sh -c '"${process.execPath}" "${bin}" chat; echo "exit $?"'`);
  await see(prompt);

  press('Hel', 'C-z');
  await see(/shell>\s*$/);
  type('fg');
  await see(/you › Hel\s*$/);

  type('lo');
  await see(/you › Hello\s+Still here\.\s+you ›\s*$/);
  type('/exit now');
  await see('exit 0');
});
