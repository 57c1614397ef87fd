// A `Page` that is a real one.

import type { Locator, Page as Tab } from 'playwright-core';
import { AgentError, messageOf } from '../errors.ts';
import { launch } from './launch.ts';
import type { Action, Page } from './page.ts';
import { explain, settled } from './settle.ts';
import { refusalOf } from './sites.ts';
import { type AriaNode, snapshotOf } from './tree.ts';

export interface Browser extends Page {
  open(url: string): Promise<void>;
  /** Undefined when no page is open. */
  url(): string | undefined;
  /** A JPEG of the part of the page that is in view. */
  screenshot(): Promise<Buffer>;
  /** False once it has been closed, or has crashed. */
  isRunning(): boolean;
  close(): Promise<void>;
}

const actionMs = 10_000;
const loadMs = 30_000;

// There is one tab, so a link that asks for another is followed in this one.
const stayInTab = `addEventListener('click', (event) => {
  const link = event.target.closest?.('a[target=_blank]');
  if (link) link.target = '_self';
}, true)`;

// A snapshot waits for every frame, and a lazy one loads only when in view.
const loadFrames = `new MutationObserver(() => {
  for (const frame of document.getElementsByTagName('iframe')) {
    if (frame.loading === 'lazy') frame.loading = 'eager';
  }
}).observe(document, { childList: true, subtree: true })`;

/** Starts a browser with one tab. `sites` are as `readSite` gives them. */
export async function openBrowser(sites: string[]): Promise<Browser> {
  const profile = await launch(sites);
  profile.setDefaultTimeout(actionMs);
  profile.setDefaultNavigationTimeout(loadMs);
  await profile.addInitScript(`${stayInTab};${loadFrames}`);

  let tab: Tab | undefined;

  function openTab(): Tab {
    if (!tab || tab.isClosed()) throw new AgentError('No page is open.');
    return tab;
  }

  async function newTab(): Promise<Tab> {
    const made = await profile.newPage();

    made.on('popup', (popup) => popup.close().catch(() => undefined));
    made.on('crash', () => made.close().catch(() => undefined));
    return made;
  }

  return {
    async open(url) {
      const refusal = refusalOf(url, sites);
      if (refusal) throw new AgentError(refusal);

      if (!tab || tab.isClosed()) tab = await newTab();
      await settled(tab, sites, () => openTab().goto(url));
    },

    async read() {
      const nodes = await openTab()
        .ariaSnapshotJSON({ mode: 'ai' })
        .catch(explain);

      return snapshotOf(openTab().url(), nodes as AriaNode[]);
    },

    async use({ ref }, action) {
      const target = openTab().locator(`aria-ref=${ref}`);

      try {
        await settled(openTab(), sites, () => apply(action, target));
      } catch (error) {
        // A form can be taken, and only the page that follows fail to load.
        throw new AgentError(
          `${messageOf(error)} The ${action.method} may have taken effect.`,
        );
      }
    },

    url: () => (tab?.isClosed() ? undefined : tab?.url()),
    screenshot: () => openTab().screenshot({ type: 'jpeg' }).catch(explain),
    isRunning: () => profile.browser()?.isConnected() ?? false,
    close: async () => profile.browser()?.close(),
  };
}

async function apply({ method, text }: Action, target: Locator): Promise<void> {
  if (method === 'select') await target.selectOption({ label: text });
  else if (method === 'fill' || method === 'enter') await target.fill(text);
  else await target[method]();

  if (method === 'enter') await target.press('Enter');
}
