import { setTimeout as sleep } from 'node:timers/promises';
import type { Request, Page as Tab } from 'playwright-core';
import { AgentError, messageOf } from '../errors.ts';
import { oneLine } from '../text/plain.ts';
import { refusalOf } from './sites.ts';

const quietMs = 50;
const mostQuietWaits = 60;
const watched = ['request', 'requestfinished', 'requestfailed', 'dialog'];

/** Runs `work`, waits for what it set off, and throws if that went wrong. */
export async function settled(
  tab: Tab,
  sites: string[],
  work: () => Promise<unknown>,
): Promise<void> {
  const fetches = new Set<Request>();
  let failure: string | undefined;
  let question: string | undefined;

  tab.on('request', (request) => {
    if (/fetch|xhr/.test(request.resourceType())) fetches.add(request);
  });
  tab.on('requestfinished', (request) => fetches.delete(request));
  tab.on('requestfailed', (request) => {
    fetches.delete(request);
    failure ??= whyPageFailed(request, sites);
  });
  tab.on('dialog', (dialog) => {
    if (dialog.type() === 'confirm') question = oneLine(dialog.message());

    // Nobody approved an OK. Leaving the page was asked for, though.
    const isLeaving = dialog.type() === 'beforeunload';
    dialog[isLeaving ? 'accept' : 'dismiss']().catch(() => undefined);
  });

  try {
    await work();
    await tab.waitForLoadState();

    // Many pages fetch what they show. One that never stops is read as it is.
    for (let wait = 0; fetches.size > 0 && wait < mostQuietWaits; wait++) {
      await sleep(quietMs);
      if (fetches.size === 0) await sleep(quietMs);
    }
  } catch (error) {
    if (!failure) explain(error);
  } finally {
    for (const event of watched) tab.removeAllListeners(event);
  }

  if (failure) {
    // All that it shows now is the browser's own error page.
    await tab.close();
    throw new AgentError(failure);
  }
  if (question !== undefined) {
    throw new AgentError(`The page asked "${question}", and was told no.`);
  }
}

/** Undefined if it was only a picture or a frame, or the page called it off. */
function whyPageFailed(request: Request, sites: string[]): string | undefined {
  const error = request.failure()?.errorText;
  const isPage =
    request.isNavigationRequest() && !request.frame().parentFrame();
  if (!isPage || error === 'net::ERR_ABORTED') return undefined;

  const { host } = new URL(request.url());
  return refusalOf(request.url(), sites) ?? `${host} did not load: ${error}.`;
}

/** Playwright follows its first line with a long log. */
export function explain(error: unknown): never {
  const [summary = ''] = messageOf(error).split('\n');

  throw new AgentError(`The browser failed: ${oneLine(summary)}`);
}
