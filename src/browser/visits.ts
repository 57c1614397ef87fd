// Each user has a browser of their own, since it holds their cookies.

import { randomUUID } from 'node:crypto';
import { type Browser, openBrowser } from './browser.ts';
import { openCache } from './cache.ts';

interface UserBrowser extends Browser {
  closeIfForgotten(): Promise<void>;
}

interface Visit {
  browser?: UserBrowser;
  /** Ends when the last work that was asked for does. */
  queue: Promise<unknown>;
  idle?: NodeJS.Timeout;
}

const idleMs = 15 * 60_000;
const lookMs = 2000;
const visits = new Map<string, Visit>();

/** Runs `work` on the user's browser, once their earlier work has ended. */
export function withBrowser<T>(
  user: string,
  sites: string[],
  work: (browser: Browser) => Promise<T>,
): Promise<T> {
  const visit = visits.getOrInsert(user, { queue: Promise.resolve() });

  clearTimeout(visit.idle);
  visit.idle = setTimeout(closeBrowser, idleMs, user).unref();

  const result = visit.queue.then(async () => {
    await visit.browser?.closeIfForgotten();
    if (!visit.browser?.isRunning()) visit.browser = await openFor(user, sites);

    return work(visit.browser);
  });
  visit.queue = result.catch(() => undefined);

  return result;
}

/** Ends the user's browser, and with it their cookies and what they typed. */
export async function closeBrowser(user: string): Promise<void> {
  const visit = visits.get(user);
  visits.delete(user);
  clearTimeout(visit?.idle);

  await visit?.queue;
  await visit?.browser?.close();
}

/**
 * `/forget` may be typed in another process, which cannot reach this browser.
 * It does empty the user's cache, so the browser lasts as long as a mark there.
 */
async function openFor(user: string, sites: string[]): Promise<UserBrowser> {
  const cache = openCache(user);
  const mark = `browser ${randomUUID()}`;
  await cache.set(mark, true);

  const browser = await openBrowser(sites);

  async function closeIfForgotten(): Promise<void> {
    if (!(await cache.get(mark))) await browser.close();
  }

  const watch = setInterval(() => {
    // If the database is down, the browser's next use will say so.
    if (browser.isRunning()) closeIfForgotten().catch(() => undefined);
    else clearInterval(watch);
  }, lookMs).unref();

  return { ...browser, closeIfForgotten };
}
