// When the briefing is due, and sending it.

import { setTimeout as sleep } from 'node:timers/promises';
import { Cron } from 'croner';
import { mainThread, setting } from '../../config.ts';
import { AgentError, messageOf } from '../../errors.ts';
import { withStoreLock } from '../../store/lock.ts';
import { sqlPath } from '../../store/paths.ts';
import { plainText } from '../../text/plain.ts';
import type { LLM } from '../../types.ts';
import { briefing } from '../../workflow/briefing.ts';
import { runWorkflow } from '../../workflow/workflow.ts';
import { remark, reportError } from '../command.ts';
import { isTemporary, type Line, openChat } from './chat.ts';
import { outcomeUnknown } from './connect.ts';
import { NotSent, sendOnce } from './sendOnce.ts';
import { readOwner } from './settings.ts';

/** A slot that was missed is made up for this long, and is then old news. */
const lateMs = 3 * 60 * 60_000;
const lookMs = 20_000;
const retryMs = 5 * 60_000;

export interface Schedule {
  cron: Cron;
  /** The owner's private chat, which has the same id as they do. */
  chatId: number;
}

/** Undefined if no briefing is set up. */
export function readSchedule(): Schedule | undefined {
  const pattern = setting('AGENT_BRIEFING_CRON');
  if (!pattern) return undefined;

  const cron = readCron(pattern, setting('AGENT_BRIEFING_ZONE'));
  const chatId = readOwner();
  if (chatId) return { cron, chatId };

  remark('There will be no briefing until TELEGRAM_OWNER is set.');
  return undefined;
}

function readCron(pattern: string, timezone?: string): Cron {
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    throw new AgentError(
      'AGENT_BRIEFING_ZONE must be a time zone, such as Europe/Oslo.',
    );
  }

  try {
    // Croner would take text with a colon for one date.
    const cron = new Cron(pattern, { timezone, mode: '5-part' });
    if (!pattern.includes(':') && cron.nextRun()) return cron;
  } catch {
    // The sentence below is more help than the parser's.
  }
  throw new AgentError(
    'AGENT_BRIEFING_CRON must be five cron fields that name a time to come. ' +
      'For 7:30 on weekdays, write 30 7 * * 1-5.',
  );
}

export function describeNext({ cron }: Schedule): string {
  return new Intl.DateTimeFormat('en-GB', {
    dateStyle: 'full',
    timeStyle: 'long',
    timeZone: cron.options.timezone,
  }).format(cron.nextRun() ?? undefined);
}

/** The latest slot up to now, if it is recent enough to send. */
export function dueSlot(cron: Cron, now: Date): Date | undefined {
  let due: Date | undefined;
  let next = cron.nextRun(new Date(now.getTime() - lateMs));

  while (next && next <= now) {
    due = next;
    next = cron.nextRun(next);
  }
  return due;
}

/** Sends the briefing if one is due and unsent. Says whether it did. */
export async function sendIfDue(
  { cron, chatId }: Schedule,
  { line, llm, signal }: { line: Line; llm?: LLM; signal?: AbortSignal },
  now: Date = new Date(),
): Promise<boolean> {
  const slot = dueSlot(cron, now);
  if (!slot) return false;

  const { user } = mainThread;
  const chat = openChat(line, chatId);

  async function write(): Promise<string> {
    // A laptop that has just woken has no network, and every source would fail.
    await line.api.getMe().catch((error: unknown) => {
      throw new AgentError(`The briefing has to wait. ${messageOf(error)}`);
    });

    const { text } = await runWorkflow(briefing, {}, { user, llm, signal });
    await chat.ready();

    return plainText(`Your briefing\n\n${text}`);
  }

  const send = (text: string): Promise<void> =>
    chat.draw(text).catch((error: unknown) => {
      const problem = `The briefing failed. ${messageOf(error)}`;

      throw isTemporary(error) && error.error_code !== outcomeUnknown
        ? new NotSent(`${problem} It will be tried again.`)
        : new AgentError(`${problem} It will not be sent again.`);
    });

  // Were it kept as the owner's, /forget would bring a second briefing.
  const name = `briefing ${slot.toISOString()}`;

  // In turn, or each of many workers would pay a model to write its own.
  return withStoreLock(
    { store: sqlPath(), name: 'briefing' },
    () => sendOnce({ user: 'schedule', name }, { write, send }),
    signal,
  );
}

/** Looks at the clock often, since one long timer stops when a laptop sleeps. */
export async function keepSchedule(
  schedule: Schedule,
  options: { line: Line; llm?: LLM; signal: AbortSignal },
): Promise<void> {
  const { signal } = options;

  while (!signal.aborted) {
    let ms = lookMs;

    try {
      if (await sendIfDue(schedule, options)) remark('Sent the briefing.');
    } catch (error) {
      if (!signal.aborted) reportError(error);
      ms = retryMs;
    }
    await sleep(ms, undefined, { signal }).catch(() => undefined);
  }
}
