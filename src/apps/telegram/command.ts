import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { LLM } from '../../types.ts';
import { exitStatus, remark } from '../command.ts';
import { untilStopped } from '../stop.ts';
import { createBot } from './bot.ts';
import { describeNext, keepSchedule, readSchedule } from './schedule.ts';
import { readBotSettings } from './settings.ts';
import type { Assistant } from './turn.ts';

const help = `Usage: npm run telegram

Runs the assistant as a Telegram bot until you press Ctrl-C. Set these in .env:

  TELEGRAM_BOT_TOKEN   from @BotFather
  TELEGRAM_OWNER       your user id. With no ids set, the bot tells you yours
  TELEGRAM_USERS       the ids of other people who may use it
  AGENT_BRIEFING_CRON  when to send you the briefing, such as 30 7 * * 1-5

See docs/telegram.md.`;

/** How long last messages may take to leave, once the bot is told to stop. */
const goodbyeMs = 8000;

/** `llm` writes the briefing. Gives the exit status. */
export async function telegramCommand(
  args: string[],
  assistant: Assistant,
  llm?: LLM,
): Promise<number> {
  const options = { help: { type: 'boolean', short: 'h' } } as const;

  if (parseArgs({ args, options }).values.help) {
    console.log(help);
    return exitStatus.done;
  }

  const settings = readBotSettings();
  const schedule = readSchedule();
  const bot = createBot(assistant, settings);

  const stopping = new AbortController();
  const { signal } = stopping;
  let briefings: Promise<void> | undefined;

  const listening = bot.listen(({ username }) => {
    remark(`Listening as @${username}. Ctrl-C stops it.`);
    if (settings.people.size === 0) remark('Message it to learn your id.');
    if (!schedule) return;

    remark(`The next briefing is on ${describeNext(schedule)}.`);
    briefings = keepSchedule(schedule, { line: bot.line, llm, signal });
  });

  try {
    return await Promise.race([
      listening.then(() => exitStatus.done),
      untilStopped(),
    ]);
  } finally {
    stopping.abort();
    await Promise.race([
      Promise.all([bot.stop(), briefings]),
      sleep(goodbyeMs),
    ]);
  }
}
