import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { runAgent } from '../../src/agent.ts';
import { startServer } from '../../src/apps/server/server.ts';
import { workflowCommand } from '../../src/apps/workflow/command.ts';
import { assistant, modelFor } from '../../src/assistant.ts';
import { inHome } from '../../src/config.ts';
import { openMemory } from '../../src/memory.ts';
import { defineTool } from '../../src/tool.ts';
import { forEach } from '../../src/workflow/arrange.ts';
import { workflows } from '../../src/workflow/shipped.ts';
import { step } from '../../src/workflow/step.ts';
import { workflow } from '../../src/workflow/workflow.ts';
import {
  eventually,
  openPage,
  press,
  say,
  tabTo,
  textOf,
} from './playgroundScene.ts';
import { startSite, useModel } from './scene.ts';

const model = await useModel();
const elsewhere = await startSite();

async function open(place = '', { engine, access, tab } = {}) {
  const server = await startServer(
    { respond: assistant.respond, modelFor, workflows, ...engine },
    access,
  );
  onTestFinished(() => server.close());

  return openPage(`${server.url}/#${place}`, tab);
}

const withTool = (spec) => ({
  respond: (turn) =>
    runAgent({
      ...turn,
      tools: [
        defineTool({
          description: 'A tool.',
          parameters: z.object({}),
          ...spec,
        }),
      ],
    }),
});

const note = (name) => ({ name: 'write_note', args: { name, text: 'Hi' } });
const hasNote = (name) => existsSync(join(inHome('notes'), `${name}.md`));

test('text shows as it streams, and a cancelled run can be resumed', async () => {
  const delta = { role: 'assistant', content: 'Once upon a time there ' };
  model.play(
    { events: [{ choices: [{ index: 0, delta }] }], end: 'hang' },
    'The **end** of 2*3*4.',
  );
  const page = await open();

  await say(page, 'Tell a story');
  await textOf(page, '.prose').toContain('Once upon');

  await press(page, 'Cancel');
  await textOf(page, '.log .badge').toBe('cancelled');
  await textOf(page, '.log').not.toContain('Once upon');

  await press(page, 'Resume');
  await textOf(page, '.prose strong').toBe('end');
  await textOf(page, '.prose p').toBe('The end of 2*3*4.');
});

test('calls wait through a reload, and are decided by keyboard alone', async () => {
  model.play({ calls: [note('yes'), note('no')] }, 'One was saved.');
  const page = await open();

  await page.locator('#message:focus').waitFor();
  await page.keyboard.type('Save two notes\n');
  await page.locator('.pending').nth(1).waitFor();
  await page.reload();
  await page.locator('.pending').nth(1).waitFor();

  await tabTo(page, 'Deny', 'Shift+Tab');
  await page.keyboard.press('Enter');
  await eventually(() => page.locator('.pending').count()).toBe(1);
  await page.locator('#message:focus').waitFor();

  await tabTo(page, 'Approve', 'Shift+Tab');
  await page.keyboard.press('Enter');

  await textOf(page, '.prose').toContain('One was saved.');
  await textOf(page, '.call .badge').toBe('done\nnot run');
  expect([hasNote('yes'), hasNote('no')]).toEqual([true, false]);
});

test('events that are cut off are picked up again, each once', async () => {
  model.play({ calls: [note('once')] }, 'Saved.');
  const page = await open();

  // The first stream ends early, after the call. The next ones fail.
  let streams = 0;
  await page.route('**/events', async (route) => {
    if (streams++ > 0) return route.abort();

    const { body } = await fetch(route.request().url());
    let text = '';
    for await (const piece of body.pipeThrough(new TextDecoderStream())) {
      text += piece;
      if (text.includes('"paused"') && text.endsWith('\n\n')) break;
    }
    return route.fulfill({ body: text });
  });

  await say(page, 'Save a note');
  await textOf(page, '.notice').toContain('Reconnecting');
  await press(page, 'Approve');
  await page.unroute('**/events');

  await textOf(page, '.prose').toContain('Saved.');
  await textOf(page, '.call .badge').toBe('done');
  await textOf(page, '.notice').toBe('');
});

test('the second click of a double click approves nothing', async () => {
  model.play({ calls: [note('first')] }, 'Not saved.');
  const page = await open();
  await say(page, 'Save a note');

  await page.getByRole('button', { name: 'Approve' }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await press(page, 'Deny');

  await textOf(page, '.call .badge').toBe('not run');
});

test('each model call shows what was sent, part by part', async () => {
  const page = await open('chat/first');
  const part = (title) =>
    textOf(page, `.beside details:has(> summary:has-text("${title}"))`);

  await say(page, 'My name is Ada');
  await textOf(page, '.prose').toContain('Noted');
  await say(page, 'My sister lives in Oslo');
  await eventually(() => page.locator('.prose p').count()).toBe(2);

  await page.getByLabel('New thread').fill('a/b & c');
  await press(page, 'Open');
  await textOf(page, 'aside [aria-current]').toBe('a/b & c');
  await say(page, 'What is the weather in Oslo?');

  await part('Window').toContain('tool {"place":"Oslo');
  await part('Working memory').toContain('> name: Ada');
  await part('Recalled messages').toContain('My sister lives in Oslo');
  await part('Prompt').toContain('You are a personal assistant');
  await part('Prompt').not.toContain('Ada');
  await part('Tools').toContain('get_weather');
  await textOf(page, '.beside').toMatch(/[1-9]\d+ tokens in/);

  const shown = await page
    .locator('.beside details:last-child > pre')
    .last()
    .textContent();
  const { messages, tools } = model.requests.at(-1).body;
  expect(JSON.parse(shown)).toEqual({ messages, tools });

  await page.getByRole('button', { name: 'Model call 1' }).click();
  await part('Window').not.toContain('tool {');

  await page.getByRole('link', { name: 'trace', exact: true }).click();
  await textOf(page, '.span code').toMatch(
    /^invoke_agent.*chat .*execute_tool get_weather.*chat /s,
  );

  const bars = await page
    .locator('.span:has(code:text-matches("^(chat|exec)")) .bar > span')
    .all();
  const lefts = await Promise.all(
    bars.map(async (it) => (await it.boundingBox()).x),
  );
  expect(lefts[0]).toBeLessThan(lefts[1]);
  expect(lefts[1]).toBeLessThan(lefts[2]);
});

test('a long thread from the terminal is read a page at a time', async () => {
  await openMemory().addMessages(
    Array.from({ length: 250 }, (_, at) => ({
      role: at % 2 ? 'assistant' : 'user',
      content: `Message ${at}.`,
    })),
  );
  const page = await open('chat/main');

  await textOf(page, '.log').toMatch(
    /^Show earlier messagesMessage 50\..*249\.$/,
  );
  await press(page, 'Show earlier messages');
  await textOf(page, '.log').toMatch(/^Message 0\..*49\.Message 50\..*249\.$/);
});

test('the context reaches a tool, and a wrong one loses no message', async () => {
  model.play({ calls: [{ name: 'whose', args: {} }] }, 'Done.');
  const engine = withTool({
    name: 'whose',
    run: (_, { context }) => `For ${context.plan}`,
  });
  const page = await open('', { engine });

  await page.getByLabel('Runtime context').fill('{ plan: ');
  await say(page, 'Whose?');
  await textOf(page, '.problem').toContain('context is not JSON');

  await page.getByLabel('Runtime context').fill('{ "plan": "gold" }');
  await press(page, 'Send');
  await textOf(page, '.user').toBe('Whose?');
  await textOf(page, '.call').toContain('For gold');
});

test('text from a model or a tool is never markup, and loads nothing', async () => {
  const text = [
    `<img src="${elsewhere.url}/a.png"><script>document.title = 'x'</script>`,
    `![chart](${elsewhere.url}/b.png) and <b>inline</b>`,
    `[run](javascript:void(0)) [your bank](${elsewhere.url}/c)`,
    `| a |\n|---|\n| ![d](${elsewhere.url}/d.png) <i>cell</i> |`,
  ].join('\n\n');

  model.play(
    { calls: [{ name: 'fetch', args: { text: `${text}\u202e` } }] },
    text,
  );
  const parameters = z.object({ text: z.string() });
  const engine = withTool({
    name: 'fetch',
    parameters,
    needsApproval: true,
    run: () => text,
  });

  // With the policy off, it is the page's own care that is being tested.
  const page = await open('', { engine, tab: { bypassCSP: true } });
  await say(page, text);
  await textOf(page, '.pending').toContain('\\u202e');
  await press(page, 'Approve');

  await textOf(page, '.prose').toContain('<b>inline</b>');
  await textOf(page, '.call').toContain('<script>');
  await textOf(page, '.prose a').toBe(`${elsewhere.url}/c`);
  expect(await page.locator('.log :is(img, script, b, i)').count()).toBe(0);
  expect(elsewhere.requests).toEqual([]);

  const { headers } = await fetch(page.url());
  expect(headers.get('content-security-policy')).toMatch(
    /^default-src 'none'.*frame-ancestors 'none'/,
  );
});

test('a workflow is started, and its question answered, by keyboard alone', async () => {
  const page = await open('workflows/holiday');
  await page.locator('aside a:focus').waitFor();

  await tabTo(page, 'wish');
  await page.keyboard.type('somewhere warm\n');
  await textOf(page, '.node .badge').toBe('done\npaused');
  await page.locator('.pending').waitFor();

  await tabTo(page, 'choice');
  await page.keyboard.type('9\n');
  await textOf(page, '.pending').toContain('Choose one of the three');

  await page.getByLabel('choice').fill('2');
  await page.keyboard.press('Enter');
  await textOf(page, '.node .badge').toBe('remembered\ndone\ndone');
  await textOf(page, '[role=status]').toContain('"days"');
});

test('a graph follows a run that the terminal finishes', async () => {
  const page = await open('workflows/holiday');
  await page.getByLabel('wish').fill('somewhere warm');
  await press(page, 'Start');
  await page.locator('.pending').waitFor();

  const runId = page.url().split('/').at(-1);
  onTestFinished(() => vi.restoreAllMocks());
  for (const name of ['log', 'error'])
    vi.spyOn(console, name).mockReturnValue();
  await workflowCommand(['resume', runId, '2'], workflows);

  await textOf(page, '[role=status]').toContain('"days"');
  const badges = await page.locator('.node .badge').allTextContents();
  expect(badges).toEqual(['remembered', 'done', 'done']);
});

test('a graph follows a loop live, and a failed run is resumed', async () => {
  let release = null;
  let gate = new Promise((_, reject) => {
    release = () => reject(new Error('The oven is cold.'));
  });

  const bake = step({
    name: 'bake',
    input: z.number(),
    output: z.number(),
    run: async (size) => (size === 1 ? gate.then(() => size) : size),
  });
  const input = z.object({
    sizes: z.number().array(),
    extra: z.number(),
    iced: z.boolean(),
    wording: z.string().nullable(),
    candles: z.number().optional(),
  });
  const cakes = workflow({
    name: 'cakes',
    description: 'Bakes.',
    input,
    output: z.number().array(),
    steps: (start) =>
      start
        .map(({ sizes, extra }) => [...sizes, extra])
        .next(forEach({ name: 'each', body: bake, concurrency: 3 })),
  });
  const page = await open('workflows', { engine: { workflows: [cakes] } });

  await page.getByLabel('sizes').fill('["big"]');
  await page.getByLabel('extra').fill('3');
  await page.getByLabel('iced').selectOption('false');
  await press(page, 'Start');
  await textOf(page, '.problem').toContain('input.sizes.0');

  await page.getByLabel('sizes').fill('[1, 2]');
  await press(page, 'Start');
  await textOf(page, '.node .badge').toBe('running ×3');

  release();
  await textOf(page, '.node').toContain('failed ×3The oven is cold.');

  gate = Promise.resolve();
  await press(page, 'Resume');
  await textOf(page, '[role=status]').toMatch(/1,\s+2,\s+3/);
});

test("evals run from the page, and the practice model's are labelled", async () => {
  vi.stubEnv('AGENT_PRACTICE_URL', model.baseURL);
  const page = await open('evals');

  await page.getByLabel('Models').fill('practice');
  await press(page, 'Run the cases');
  await textOf(page, 'figcaption').toBe('practice (not a real model)');
  await textOf(page, '.notice').toContain("not a real model's");

  const passed = await page.locator('[data-status=pass]').count();
  expect(passed).toBeGreaterThan(0);
  await textOf(page, 'figure').toContain(`all${passed}/`);

  const width = async (it) =>
    (await page.locator(it).first().boundingBox()).width;
  const cases = await page.locator('td > code').count();
  expect((await width('.bar > span')) / (await width('.bar'))).toBeCloseTo(
    passed / cases,
  );

  // The same results, as the shells of each system would save them.
  const { data } = await (
    await fetch(new URL('/api/evals', page.url()))
  ).json();
  const text = `\n> agentlings eval\n> node bin --json\n\n${JSON.stringify(data, null, 2)}`;
  const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const load = (buffer) =>
    page
      .getByLabel('Or load results')
      .setInputFiles({ name: 'r.json', mimeType: 'application/json', buffer });

  for (const saved of [
    Buffer.from(text),
    Buffer.from(windows),
    Buffer.from(windows, 'utf16le'),
  ]) {
    await load(Buffer.from('{"models": 1}'));
    await textOf(page, '.problem').toContain('r.json is not');

    await load(saved);
    await textOf(page, 'figure').toContain(`all${passed}/`);
  }
});

test('with a token set, the page asks for it and then works', async () => {
  const token = 'a-token-for-this-test-only';
  model.play('Hello there.');
  const page = await open('', { access: { token } });

  for (const route of ['playground', 'evals']) {
    expect((await fetch(new URL(`/api/${route}`, page.url()))).status).toBe(
      401,
    );
  }

  await page.getByLabel('Token').fill('wröng');
  await press(page, 'Sign in');
  await textOf(page, '.problem').toBe('That is not the token.');

  await page.getByLabel('Token').fill(token);
  await press(page, 'Sign in');
  await say(page, 'Hello');
  await textOf(page, '.prose').toContain('Hello there.');
});

test('the theme follows the system until it is switched, and then stays', async () => {
  const page = await open('', { tab: { colorScheme: 'dark' } });
  const brightness = () =>
    page.evaluate(() =>
      Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)),
    );

  await eventually(brightness).toBeLessThan(50);
  await press(page, 'Light / dark');
  await page.reload();
  await eventually(brightness).toBeGreaterThan(200);
});
