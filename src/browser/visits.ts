// Each user has a browser of their own, since it holds their cookies.

import { type Browser, openBrowser } from './browser.ts';

interface Visit {
  browser?: Browser;
  /** Ends when the last work that was asked for does. */
  queue: Promise<unknown>;
  idle?: NodeJS.Timeout;
}

const idleMs = 15 * 60_000;
const visits = new Map<string, Visit>();

/** Runs `work` on the user's browser, once their earlier work has ended. */
export function withBrowser<T>(
  user: string,
  sites: string[],
  work: (browser: Browser) => Promise<T>,
): Promise<T> {
  const visit = visits.get(user) ?? { queue: Promise.resolve() };
  visits.set(user, visit);

  clearTimeout(visit.idle);
  visit.idle = setTimeout(closeBrowser, idleMs, user).unref();

  const result = visit.queue.then(async () => {
    if (!visit.browser?.isRunning()) visit.browser = await openBrowser(sites);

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
