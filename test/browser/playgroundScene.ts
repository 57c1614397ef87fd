import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { findBrowser } from '../../src/browser/installed.ts';

const patience = 60_000;
let browser = null;
afterAll(async () => (await browser)?.close());

/** A tab on `url`. The test fails if it throws, or asks any other site. */
export async function openPage(url, options = {}) {
  browser ??= chromium.launch({ executablePath: findBrowser() });
  const page = await (await browser).newPage(options);
  page.setDefaultTimeout(patience);

  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) {
      faults.push(request.url());
    }
  });
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });

  await page.goto(url);
  return page;
}

export async function say(page, message) {
  await page.getByLabel('Message', { exact: true }).fill(message);
  await page.keyboard.press('Enter');
}

export function eventually(read) {
  return expect.poll(read, { timeout: patience });
}

export function textOf(page, selector) {
  return eventually(async () =>
    (await page.locator(selector).allTextContents()).join('\n'),
  );
}

export function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

/** Presses `key` until the control with this text or label has the focus. */
export async function tabTo(page, name, key = 'Tab') {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press(key);

    const focused = await page.evaluate(() => {
      const { labels, textContent } = document.activeElement;
      return labels?.[0]?.firstChild.textContent ?? textContent;
    });
    if (focused === name) return;
  }
  throw new Error(`The keyboard cannot reach ${name}.`);
}
