import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { toolCall } from '../../course/check/props.ts';
import { followRules } from '../../course/practice/rules.ts';
import { runAgent } from '../../src/agent.ts';
import { startShop } from '../../src/browser/shop/server.ts';
import { readSite } from '../../src/browser/sites.ts';
import { browserTools } from '../../src/browser/tools.ts';
import { closeBrowser, withBrowser } from '../../src/browser/visits.ts';
import { withImages } from '../../src/images.ts';
import { runLLM } from '../../src/llm.ts';
import { forget } from '../../src/store/forget.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { runTool } from '../../src/toolRunner.ts';
import { startSite, useModel } from './scene.ts';

const model = await useModel();
const shop = await startShop();
const site = await startSite();

const sites = [shop.url, site.url].flatMap(readSite);
const toolsOf = (user) => browserTools({ user }, sites);
const tools = toolsOf('ada');

beforeEach(() => {
  Object.assign(shop.state, { basket: [], orders: [], redesigned: false });
});
afterAll(async () => {
  await Promise.all(['ada', 'bob'].map(closeBrowser));
  shop.close();
});

async function call(name, args, user = 'ada') {
  return (await runTool(toolCall(`browser_${name}`, args), toolsOf(user)))
    .content;
}

async function askForMug() {
  await call('open', { url: shop.url });

  const memory = tempMemory();
  const userMessage = `Observe how to add the blue mug to the basket at ${shop.url}`;
  model.play({
    calls: [
      {
        name: 'browser_observe',
        args: { url: shop.url, instruction: 'Add the blue mug to the basket' },
      },
    ],
  });
  model.always((request) => followRules(request));
  const { pending } = await runAgent({ userMessage, tools, memory });

  const decide = (yes) =>
    runAgent({ tools, memory, decisions: { [pending[0].id]: yes } });
  return { shown: pending[0], decide };
}

test('the person is shown the very action, and a no does nothing', async () => {
  const { shown, decide } = await askForMug();

  expect(shown).toMatchObject({
    tool: 'browser_act',
    args: {
      url: shop.url,
      method: 'click',
      element: 'button "Add to basket" near "Blue mug Price: £12"',
    },
  });
  await decide(false);
  expect(shop.state.basket).toEqual([]);
});

test('a yes does it once, even in a new browser', async () => {
  const { decide } = await askForMug();
  await closeBrowser('ada');

  await decide(true);
  await decide(true);
  expect(shop.state.basket).toEqual(['blue-mug']);
});

test('an approved action is never healed into another', async () => {
  const { decide } = await askForMug();
  shop.state.redesigned = true;
  await call('open', { url: shop.url });

  expect((await decide(true)).text).toContain('Nothing was done');
  expect(shop.state.basket).toEqual([]);
});

test('a form is sent only with the fields that were shown', async () => {
  shop.state.basket = ['teapot'];
  const url = `${shop.url}basket`;
  const plan = async (instruction) =>
    JSON.parse(await call('observe', { url, instruction }));

  await call('act', await plan('Type "Ada" as your name'));
  const order = await plan('Place the order');
  expect(order.filled).toEqual([
    'textbox "Your name": Ada',
    'combobox "Delivery": Standard',
  ]);

  await call('act', await plan('Select Express delivery'));
  expect(await call('act', order)).toContain('Nothing was done');
  expect(shop.state.orders).toEqual([]);

  expect(await call('act', await plan('Place the order'))).toContain(
    'Thank you',
  );
  expect(shop.state.orders).toMatchObject([
    { name: 'Ada', delivery: 'Express' },
  ]);
});

test('ticked rows are named, so another row cannot take their place', async () => {
  const row = (name) =>
    `<li><input type=checkbox aria-label=Pick checked>${name}`;
  site.pages['/rows'] =
    `<ul>${row('a.txt')}${row('b.txt')}</ul><main><button>Delete`;
  const args = { url: `${site.url}/rows`, instruction: 'Delete' };

  expect(JSON.parse(await call('observe', args)).filled).toEqual([
    'checkbox "Pick" near "a.txt": checked',
    'checkbox "Pick" near "b.txt": checked',
  ]);
});

test('extract gives the rows that were asked for', async () => {
  const args = { instruction: 'products', columns: ['name', 'price', 'size'] };
  const { rows } = JSON.parse(
    await call('extract', { url: `${shop.url}?q=mug`, ...args }),
  );

  expect(rows).toEqual([
    { name: 'Blue mug', price: '£12', size: null },
    { name: 'Red mug', price: '£9', size: null },
  ]);
});

test('a screenshot reaches the model as a JPEG', async () => {
  const calls = [{ name: 'browser_screenshot', args: { url: shop.url } }];
  model.play({ calls }, 'It is a shop.');
  const llm = withImages(runLLM);
  await runAgent({ userMessage: 'Look', tools, memory: tempMemory(), llm });

  const [, image] = model.requests[1].body.messages.at(-1).content;
  expect(image.image_url.url).toMatch(/^data:image\/jpeg;base64,\/9j\/.{1000}/);
});

site.pages['/'] = (response, { headers }) =>
  response
    .writeHead(200, { 'set-cookie': 'id=7' })
    .end(headers.cookie ?? 'new');

test("one user's cookies are not another's", async () => {
  await call('open', { url: site.url });
  expect(await call('open', { url: site.url })).toContain('id=7');
  expect(await call('open', { url: site.url }, 'bob')).toContain('new');
});

test('a user who is forgotten loses their cookies, and nobody else does', async () => {
  const visit = (user) => call('open', { url: site.url }, user);
  await visit('ada');
  await visit('bob');

  await forget('ada');

  expect(await visit('ada')).toContain('new');
  expect(await visit('bob')).toContain('id=7');
});

test('their browser ends unasked, even if another process forgot them', async () => {
  const browser = await withBrowser('ada', sites, async (open) => open);
  const code = "import('./src/store/forget.ts').then((m) => m.forget('ada'))";

  await promisify(execFile)(process.execPath, ['--import', 'tsx', '-e', code]);

  await expect.poll(browser.isRunning, { timeout: 20_000 }).toBe(false);
});
