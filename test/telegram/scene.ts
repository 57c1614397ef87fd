import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { phoneOf } from '../../solutions/24-telegram/standIn/phone.ts';
import { startStandIn } from '../../solutions/24-telegram/standIn/server.ts';
import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import { createBot } from '../../src/apps/telegram/bot.ts';
import { usualGaps } from '../../src/apps/telegram/pace.ts';
import { readBotSettings } from '../../src/apps/telegram/settings.ts';
import { setUp } from '../support/server.ts';

export const [owner, guest, stranger, group] = [11, 22, 33, -100];

// The bot's real gaps against Telegram's real limits, on a faster clock.
const speed = 100;
const gaps = Object.fromEntries(
  Object.entries(usualGaps).map(([name, ms]) => [name, ms / speed]),
);

/** A new bot does not know when the last one wrote. Starting takes time. */
export const bootTime = () => sleep(gaps.chat);

/** The practice server and the stand-in, with the settings aimed at both. */
export async function services(settings = {}) {
  const { server, home, options } = await setUp();
  const calls = [];
  const faults = { next: undefined };

  const telegram = await startStandIn({
    speed,
    onCall: (call) => calls.push(call),
    fault: (call) => faults.next?.(call),
  });
  onTestFinished(telegram.close);

  for (const [name, value] of Object.entries({
    TELEGRAM_API_ROOT: telegram.apiRoot,
    TELEGRAM_BOT_TOKEN: telegram.token,
    TELEGRAM_OWNER: String(owner),
    TELEGRAM_USERS: String(guest),
    AGENT_NEWS_URL: server.url,
    ...settings,
  })) {
    vi.stubEnv(name, value);
  }

  const log = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => log.mockRestore());

  return {
    server,
    home,
    options,
    telegram,
    calls,
    faults,
    printed: () => log.mock.calls.join('\n'),
    texts: (chatId = owner) =>
      telegram.messages
        .filter(({ chat_id }) => chat_id === chatId)
        .map(({ text }) => text),
  };
}

export function botFor(tools = []) {
  const assistant = {
    respond: (turn) => runAgent({ ...turn, tools }),
    waiting: async (memory) => waitingIn(await memory.getMessages(), tools),
  };
  return createBot(assistant, readBotSettings(), gaps);
}

/** The same, with a bot listening. `say` and `press` wait for its answer. */
export async function scene(tools = [], settings = {}) {
  const world = await services(settings);
  let bot = null;

  async function restart() {
    await bot?.stop().then(bootTime);
    bot = botFor(tools);
    await new Promise((started) => bot.listen(started));
  }
  await restart();
  onTestFinished(() => bot.stop());

  function person(id, chatId = id) {
    const phone = phoneOf(world.telegram, id, chatId);

    return {
      phone,
      say: (text) => phone.type(text).then(bot.idle),
      press: (label) => phone.press(label).then(bot.idle),
    };
  }

  const popups = () =>
    world.calls
      .filter(({ method }) => method === 'answerCallbackQuery')
      .map(({ params }) => params.text);

  return { ...world, restart, person, popups, idle: () => bot.idle() };
}

export const until = (look) =>
  vi.waitFor(look, { timeout: 60_000, interval: 5 });
