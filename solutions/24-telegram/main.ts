// The real bot, a stand-in for Telegram, and a phone played in the terminal.

import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { Cron } from 'croner';
import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import { remark, runCommand } from '../../src/apps/command.ts';
import { createBot } from '../../src/apps/telegram/bot.ts';
import { sendIfDue } from '../../src/apps/telegram/schedule.ts';
import type { Assistant } from '../../src/apps/telegram/turn.ts';
import { mainThread } from '../../src/config.ts';
import {
  withWorkingMemory,
  workingMemoryTool,
} from '../../src/context/workingMemory.ts';
import { UsageError } from '../../src/errors.ts';
import { runLLM } from '../../src/llm.ts';
import { topStories } from '../../src/tools/news.ts';
import { writeNote } from '../../src/tools/notes.ts';
import { getWeather } from '../../src/tools/weather.ts';
import { phoneOf, print, printCall } from './standIn/phone.ts';
import { startStandIn } from './standIn/server.ts';

const you = 42;
const { user } = mainThread;

const tools = [getWeather, topStories, writeNote, workingMemoryTool(user)];
const llm = withWorkingMemory(runLLM, user);

const assistant: Assistant = {
  respond: (turn) => runAgent({ ...turn, tools, llm }),
  waiting: async (memory) => waitingIn(await memory.getMessages(), tools),
};

// Both clocks run ten times as fast as the real ones, to spare you the wait.
const standIn = await startStandIn({ speed: 10, onCall: printCall });
const gaps = { chat: 150, group: 320, overall: 4 };

const people = new Map([[you, user]]);
const bot = createBot(assistant, { ...standIn, people }, gaps);

/** A line such as `[Allow]` presses that button. Any other is sent. */
async function chat(lines: string[]): Promise<void> {
  const phone = phoneOf(standIn, you);
  void bot.listen();

  const isTyped = lines.length === 0;
  if (isTyped) remark('Type a message, or [Allow] to press. Ctrl-D leaves.');

  for await (const line of isTyped ? createInterface(process.stdin) : lines) {
    if (!line.trim()) continue;
    if (!isTyped) print('you', line);

    const label = /^\[(.+)\]$/.exec(line)?.[1];
    if (!label) await phone.type(line);
    else if (!(await phone.press(label))) remark(`There is no ${line}.`);

    await bot.idle();
  }
}

/** Does what the schedule would do, if it looked at the clock at this time. */
async function wakeAt(time: string): Promise<void> {
  const now = new Date(`${time}Z`);
  if (Number.isNaN(now.getTime())) {
    throw new UsageError('Give --at a time such as 2030-01-07T07:00.');
  }

  process.env.AGENT_BRIEFING_CITY ||= 'Oslo';
  const cron = new Cron('0 7 * * *', { timezone: 'UTC' });

  const isSent = await sendIfDue(
    { cron, chatId: you },
    { line: bot.line },
    now,
  );
  if (!isSent) remark('Nothing to send.');
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { at: { type: 'string' }, wire: { type: 'boolean' } },
  });
  if (values.wire) process.env.AGENT_WIRE = '1';

  await (values.at ? wakeAt(values.at) : chat(positionals));
});
