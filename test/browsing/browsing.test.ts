// The parts of the browser that need only Node. The rest is in test/browser/.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { toolCall } from '../../course/check/props.ts';
import { approvalFor } from '../../src/approval.ts';
import { askForAction } from '../../src/browser/ask.ts';
import { openCache } from '../../src/browser/cache.ts';
import { findControl } from '../../src/browser/perform.ts';
import { allowedSites, readSite, refusalOf } from '../../src/browser/sites.ts';
import { browserTools } from '../../src/browser/tools.ts';
import { snapshotOf } from '../../src/browser/tree.ts';
import { forget } from '../../src/store/forget.ts';
import { runTool } from '../../src/toolRunner.ts';
import { newHome } from '../store/home.ts';

vi.mock('playwright-core', () => {
  throw new Error('Playwright was loaded.');
});
afterEach(() => vi.unstubAllEnvs());

test('with no site allowed there are no tools', () => {
  vi.stubEnv('AGENT_BROWSER_SITES', ' , ');

  expect(browserTools({ user: 'ada' })).toEqual([]);
});

test('only act needs approval, and never for a refused site', () => {
  const tools = browserTools({ user: 'ada' }, readSite('shop.example'));
  const acting = (url) => {
    const action = { method: 'click', element: 'link', text: '', filled: [] };
    return approvalFor(toolCall('browser_act', { url, ...action }), tools);
  };

  expect(tools.filter((tool) => tool.needsApproval)).toHaveLength(1);
  expect(acting('https://shop.example/')).toBeDefined();
  expect(acting('https://other.example/')).toBeUndefined();
});

test('a missing browser is a result that says what to do', async () => {
  vi.stubEnv('AGENT_BROWSER', join(newHome(), 'no-such-program'));
  const tools = browserTools({ user: 'ada' }, readSite('127.0.0.1:1'));
  const call = toolCall('browser_open', { url: 'http://127.0.0.1:1/' });

  expect((await runTool(call, tools)).content).toContain('Install Chrome');
});

test.each([
  ['https://shop.example/a?b', true],
  ['http://SHOP.example', true],
  ['https://a.b.wiki.example', true],
  ['http://localhost:3000/', true],
  ['https://xn--bcher-kva.example', true],
  ['http://bücher.example', false],
  ['https://shop.example:8443', false],
  ['https://www.shop.example', false],
  ['https://shop.example.other.example', false],
  ['https://shop.example@other.example', false],
  ['https://notwiki.example', false],
  ['http://localhost:3001', false],
  ['ftp://shop.example', false],
  ['shop.example', false],
])('whether %s is allowed is %s', (url, isAllowed) => {
  vi.stubEnv(
    'AGENT_BROWSER_SITES',
    'Shop.example, *.wiki.example localhost:3000,https://bücher.example/,',
  );

  expect(refusalOf(url, allowedSites()) === undefined).toBe(isAllowed);
});

test.each([
  '*',
  'a.example/docs',
  '.example',
  'a;b',
  '<local>',
  'file:///',
  '10.0.0.0/8',
  'me@a.example',
])('%s is refused as a site', (entry) =>
  expect(() => readSite(entry)).toThrow('which is not a site'),
);

let refs = 0;
const buy = () => ({ role: 'button', name: 'Buy', ref: `e${refs++}` });
const box = (...children) => ({ role: 'generic', children });
const click = (element) => ({ method: 'click', element, text: '' });

const layouts = [
  (name) => ({ role: 'listitem', children: [name, buy()] }),
  (name) => box(buy(), { role: 'heading', name }),
  (name) => box(name, box('£5', buy())),
  (name) => box(name, 'Long. '.repeat(80), box(buy())),
];

test('a label finds its own product however the list is ordered', async () => {
  const names = fc.uniqueArray(fc.stringMatching(/^[a-z]{4,9}$/), {
    minLength: 2,
  });

  await fc.assert(
    fc.property(names, fc.constantFrom(...layouts), (list, layout) => {
      const cards = list.map(layout);
      const [first] = snapshotOf('', [box(...cards)]).controls;
      const find = (others) =>
        findControl(click(first.label), snapshotOf('', [box(...others)]));

      expect(find(cards.toReversed())?.ref).toBe(first.ref);
      expect(find(cards.slice(1))).toBeUndefined();
    }),
    { seed: 25, numRuns: 60 },
  );
});

test('a lone product is not mistaken for the one that replaced it', () => {
  for (const layout of layouts) {
    const [plum] = snapshotOf('', [layout('Plum')]).controls;

    expect(
      findControl(click(plum.label), snapshotOf('', [layout('Fig')])),
    ).toBeUndefined();
  }
});

test("links of one name say whose they are, and a row's heading stays in it", () => {
  const row = (name, url) => ({
    role: 'listitem',
    children: [
      { role: 'heading', name },
      { role: 'link', name: 'Edit', url, ref: url },
    ],
  });
  const title = { role: 'heading', name: 'Fruit' };
  const page = [title, row('Plum', '/1'), row('Fig', '/2'), buy()];

  expect(snapshotOf('', page).controls.map(({ label }) => label)).toEqual([
    'link "Edit" near "Plum" to /1',
    'link "Edit" near "Fig" to /2',
    'button "Buy" under "Fruit"',
  ]);
});

test('twins, and an option that has gone, are not found', () => {
  const options = [{ role: 'option', name: 'S' }];
  const size = { role: 'combobox', name: 'Size', ref: 'e', children: options };
  const snapshot = snapshotOf('', [buy(), buy(), size]);
  const select = (text) => ({
    method: 'select',
    element: 'combobox "Size"',
    text,
  });

  expect(snapshot.controls[0].label).toBe('button "Buy"');
  expect(findControl(click('button "Buy"'), snapshot)).toBeUndefined();
  expect(findControl(select('S'), snapshot)).toBeDefined();
  expect(findControl(select('XL'), snapshot)).toBeUndefined();
});

test('a page past the limit is refused before a model is asked', async () => {
  const controls = [{ label: 'x'.repeat(300_000), ref: 'e1' }];

  await expect(askForAction('Go', { controls }, {})).rejects.toThrow('shorter');
});

test("the cache is one user's own, and forget leaves none of it", async () => {
  const home = newHome();
  await openCache('ada').set('key', 'Zanzibar');
  expect(await openCache('bob').get('key')).toBeUndefined();
  await openCache('bob').set('key', 'Lima');

  const onDisk = () =>
    readdirSync(home, { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => readFileSync(join(home, name), 'latin1'))
      .join();

  expect(onDisk()).toContain('Zanzibar');
  await forget('ada');
  expect(onDisk()).not.toContain('Zanzibar');
  expect(await openCache('bob').get('key')).toBe('Lima');
});
