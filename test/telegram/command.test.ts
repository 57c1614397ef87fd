import { inspect } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { phoneOf } from '../../solutions/24-telegram/standIn/phone.ts';
import { telegramCommand } from '../../src/apps/telegram/command.ts';
import { start } from '../support/cli.ts';
import { botFor, owner, services, until } from './scene.ts';

test('`npm run telegram` answers, briefs, and says so when it is stopped', async () => {
  const { server, telegram, texts, options } = await services({
    AGENT_BRIEFING_CRON: '0 * * * *',
    AGENT_BRIEFING_CITY: 'Lima',
  });
  server.always({ hang: true });

  const { child, done } = start(['telegram', '--reference'], options);
  onTestFinished(() => void child.kill('SIGKILL'));

  await until(() => expect(texts()[0]).toContain('Lima, Peru'));
  await phoneOf(telegram, owner).type('Hello');
  await until(() => expect(server.requests).not.toEqual([]));

  child.kill('SIGINT');
  const { all, status } = await done;

  expect(all).toContain('Listening as @practice_bot');
  expect(all).not.toContain(telegram.token);

  // On Windows, `kill` gives a process no chance to say anything.
  if (process.platform === 'win32') return;
  expect(texts()).toContain('Stopped: Interrupted.');
  expect(status).toBe(130);
});

test.each([
  ['TELEGRAM_BOT_TOKEN', '', 'Set TELEGRAM_BOT_TOKEN'],
  ['TELEGRAM_BOT_TOKEN', '1000:wrong', 'Telegram refused TELEGRAM_BOT_TOKEN'],
  ['TELEGRAM_USERS', '@ada', 'TELEGRAM_USERS takes user ids'],
  ['TELEGRAM_OWNER', '1, 2', 'TELEGRAM_OWNER takes one id'],
])('%s=%s is explained', async (name, value, says) => {
  await services({ [name]: value });

  await expect(telegramCommand([], {})).rejects.toThrow(says);
});

test("an API root that is not Telegram's is named", async () => {
  const { server } = await services();
  vi.stubEnv('TELEGRAM_API_ROOT', server.url);

  await expect(telegramCommand([], {})).rejects.toThrow('TELEGRAM_API_ROOT');
});

test('a second bot on one token is explained', async () => {
  const { faults } = await services();
  const conflict = { error_code: 409, description: 'Conflict' };
  faults.next = ({ method }) =>
    method === 'getUpdates' ? conflict : undefined;

  await expect(telegramCommand([], {})).rejects.toThrow('Another program');
});

test('no part of a network error holds the token', async () => {
  const { telegram, faults, printed } = await services();
  faults.next = () => 'drop';
  // Without this, masking would hide a leak.
  const { api } = botFor().line;
  vi.stubEnv('TELEGRAM_BOT_TOKEN', '');

  const error = await api.getMe().catch((failure) => failure);

  expect(printed()).toContain('Cannot reach Telegram (ECONNRESET)');
  expect(inspect(error, { depth: 9 }) + printed()).not.toContain(
    telegram.token,
  );
});
