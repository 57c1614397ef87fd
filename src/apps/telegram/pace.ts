// Keeps a bot inside Telegram's rate limits, which count edits too.

import { setTimeout as sleep } from 'node:timers/promises';

/** The least time between two writes, in milliseconds. */
export interface Gaps {
  chat: number;
  group: number;
  overall: number;
}

// The limits are 1 a second in a chat, 20 a minute in a group, and 30 a second.
export const usualGaps: Gaps = { chat: 1500, group: 3200, overall: 40 };

export function isGroup(chatId: number): boolean {
  return chatId < 0;
}

export interface Pace {
  gaps: Gaps;
  /** Waits for a chance to write in a chat, and keeps others from taking it. */
  take(chatId: number): Promise<void>;
  /** Allows no write in a chat for a while: by default, for the usual gap. */
  rest(chatId: number, ms?: number): void;
}

export function keepPace(gaps: Gaps = usualGaps): Pace {
  const freeAt = new Map<number | 'overall', number>();

  const waitFor = (key: number | 'overall'): number =>
    Math.max(0, (freeAt.get(key) ?? 0) - performance.now());

  function rest(chatId: number, ms = 0): void {
    const gap = isGroup(chatId) ? gaps.group : gaps.chat;

    freeAt.set(chatId, performance.now() + Math.max(ms, gap, waitFor(chatId)));
  }

  async function take(chatId: number): Promise<void> {
    for (;;) {
      const ms = Math.max(waitFor(chatId), waitFor('overall'));
      if (ms === 0) break;

      await sleep(ms);
    }

    rest(chatId);
    freeAt.set('overall', performance.now() + gaps.overall);
  }

  return { gaps, take, rest };
}
