import { afterAll, beforeEach, expect, test } from 'vitest';
import * as z from 'zod';
import { openBrowser } from '../../src/browser/browser.ts';
import { openCache } from '../../src/browser/cache.ts';
import { startShop } from '../../src/browser/shop/server.ts';
import { readSite } from '../../src/browser/sites.ts';
import { act, extract, observe } from '../../src/browser/verbs.ts';
import { startSite, use, useModel } from './scene.ts';

const model = await useModel();
const site = await startSite();
const shop = await startShop();

let page: Awaited<ReturnType<typeof openBrowser>>;
const browsing = () => ({ page, cache: openCache('ada') });

beforeEach(async () => {
  page ??= await openBrowser([shop.url, site.url].flatMap(readSite));
  Object.assign(shop.state, { basket: [], orders: [], redesigned: false });
});
afterAll(async () => {
  await page?.close();
  shop.close();
});

async function visit(html) {
  site.pages['/'] = `<meta charset=utf-8>${html}`;
  await page.open(site.url);
}

const labels = async () => (await page.read()).controls.map((c) => c.label);
const addMug = 'Add the blue mug to the basket';

test('observe says what would be done, and does nothing', async () => {
  await page.open(shop.url);
  const { action } = await observe(addMug, browsing());

  expect(action).toEqual({
    method: 'click',
    element: 'button "Add to basket" near "Blue mug Price: £12"',
    text: '',
  });
  expect(shop.state.basket).toEqual([]);
});

test('a repeat run asks no model, and a redesign heals', async () => {
  async function errand() {
    shop.state.basket = [];
    await page.open(shop.url);

    const added = await act(addMug, browsing());
    await act('Open the basket', browsing());
    const data = await extract(
      'Total',
      z.object({ total: z.number() }),
      browsing(),
    );

    expect([shop.state.basket, data]).toEqual([['blue-mug'], { total: 12 }]);
    return [added.source, model.requests.length];
  }

  expect(await errand()).toEqual(['model', 3]);
  expect(await errand()).toEqual(['cache', 3]);
  shop.state.redesigned = true;
  expect(await errand()).toEqual(['healed', 4]);
  expect(await errand()).toEqual(['cache', 4]);
});

const card = (name, price = 5) => `<div><span>${name}</span><div>£${price}
  <button onclick="fetch('/buy/${name}')">Buy</button></div></div>`;
const bought = () => site.requests.splice(0).filter((url) => /buy/.test(url));

test('a saved action follows its product, never its place', async () => {
  await visit(card('Pear') + card('Plum'));
  await act('Buy the plum', browsing());
  await visit(card('Plum') + card('Fig') + card('Pear'));
  expect((await act('Buy the plum', browsing())).source).toBe('cache');

  await visit(card('Plum', 500) + card('Pear'));
  expect((await observe('Buy the plum', browsing())).source).toBe('healed');

  await visit(card('Pear') + card('Fig'));
  await expect(act('Buy the plum', browsing())).rejects.toThrow(
    'Nothing on the page',
  );
  expect(bought()).toEqual(['/buy/Plum', '/buy/Plum']);
});

test('nothing is clicked if the page changes while the model thinks', async () => {
  await visit(card('Plum'));
  model.play(async () => {
    await visit(card('Fig'));
    return '{"control":1,"method":"click","text":"","compared":false}';
  });

  await expect(act('Buy the plum', browsing())).rejects.toThrow(
    'Nothing was done',
  );
  expect(bought()).toEqual([]);
});

test('controls are told apart in tables, cards and frames', async () => {
  await visit(`<h1>Files</h1>
    <table><tr><th>Name<th>Do<tr><td>a.txt<td><button>Delete</button>
      <tr><td>b.txt<td><button>Delete</button><button disabled>Undo</button></table>
    <main><div style="cursor:pointer">Show more</div>
    <a href=/help>Help</a><a href=/help>Help</a>
    <iframe srcdoc="<main><input placeholder=Code></main>"></iframe></main>`);

  expect(await labels()).toEqual([
    'button "Delete" near "a.txt" under "Files"',
    'button "Delete" near "b.txt Undo" under "Files"',
    'generic "Show more" under "Files"',
    'link "Help" to help',
    'textbox "Code" under "Files"',
  ]);

  await use(page, 'Code', 'fill', '1234');
  expect((await page.read()).text).toContain('1234');
});

test('a frame that waits to be scrolled to is read too', async () => {
  site.pages['/far'] = 'Far below';
  await visit(
    '<p style="height:50000px">Top<iframe loading=lazy src=/far style="position:absolute;top:50000px">',
  );

  expect((await page.read()).text).toContain('Far below');
});

test('what a click fetches is there when the page is next read', async () => {
  site.pages['/slow'] = (response) =>
    setTimeout(() => response.end('Here'), 200);
  await visit(`<button onclick="fetch('/slow').then((r) => r.text())
    .then((text) => document.body.append(text))">Load</button>`);

  await use(page, 'Load');
  expect((await page.read()).text).toContain('Here');
});

test('a link to a new tab is followed, and a confirm is told no', async () => {
  site.pages['/next'] =
    `<button onclick="confirm('Sure?') && fetch('/buy/it')">Pay</button>`;
  await visit('<a target=_blank href=/next>Next</a>');

  await use(page, 'Next');
  await expect(use(page, 'Pay')).rejects.toThrow('asked "Sure?"');
  expect(bought()).toEqual([]);
});
