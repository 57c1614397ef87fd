// Times one run in the shop: node errand.ts CONTENDER STEPS
// The clock runs from starting the browser to the end of the last click.

import { chromium } from 'playwright-core';
import { openBrowser } from '../../src/browser/browser.ts';
import { openCache } from '../../src/browser/cache.ts';
import { findBrowser } from '../../src/browser/installed.ts';
import { startShop } from '../../src/browser/shop/server.ts';
import { products } from '../../src/browser/shop/stock.ts';
import { readSite } from '../../src/browser/sites.ts';
import { act } from '../../src/browser/verbs.ts';
import type { LLM } from '../../src/types.ts';

const [contender, size] = process.argv.slice(2);
const shop = await startShop();

// The first run, which fills the cache, needs each product only once.
const rounds = contender === 'first' ? 1 : Number(size) / products.length;
const wanted = Array.from({ length: rounds }, () => products).flat();

/** Answers only in the first run, so a later one cannot have asked a model. */
const llm: LLM = async ({ messages }) => {
  if (contender !== 'first') throw new Error('The model was asked.');

  const prompt = messages.at(-1)?.content ?? '';
  const name = prompt.split('Instruction: Add ')[1];
  const control = Number(new RegExp(`(\\d+)\\. .*${name}`).exec(prompt)?.[1]);
  const choice = { control, method: 'click', text: '', compared: false };

  return {
    message: { role: 'assistant', content: JSON.stringify(choice) },
    usage: { inputTokens: 0, outputTokens: 0 },
  };
};

async function withAgentlings(): Promise<{ close(): Promise<void> }> {
  const page = await openBrowser(readSite(shop.url));
  await page.open(shop.url);

  for (const { name } of wanted) {
    await act(`Add ${name}`, { page, cache: openCache('me'), llm });
  }
  return page;
}

async function withPlaywright(): Promise<{ close(): Promise<void> }> {
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    chromiumSandbox: process.getuid?.() !== 0,
    // Keeps the browser's own calls home on this machine.
    proxy: { server: shop.url, bypass: '127.0.0.1' },
  });
  const page = await browser.newPage();
  await page.goto(shop.url);

  for (const { name } of wanted) {
    const item = page.getByRole('listitem').filter({ hasText: name });
    await item.getByRole('button', { name: 'Add to basket' }).click();
  }
  await page.waitForLoadState();
  return browser;
}

const started = performance.now();
const browser = await (contender === 'plain'
  ? withPlaywright
  : withAgentlings)();
const time = performance.now() - started;

await browser.close();
shop.close();

if (shop.state.basket.join() !== wanted.map(({ id }) => id).join()) {
  throw new Error(`The basket is wrong: ${shop.state.basket}`);
}
console.log(String(time));
