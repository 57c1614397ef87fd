import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { toolCall } from '../../course/check/props.ts';
import {
  dueSlot,
  readSchedule,
  sendIfDue,
} from '../../src/apps/telegram/schedule.ts';
import { changeProfile } from '../../src/context/profile.ts';
import { withMcpTools } from '../../src/mcp/setup.ts';
import { runTool } from '../../src/toolRunner.ts';
import { topStories } from '../../src/tools/news.ts';
import { briefing } from '../../src/workflow/briefing.ts';
import { runWorkflow } from '../../src/workflow/workflow.ts';
import { read } from '../support/files.ts';
import { bootTime, botFor, services } from './scene.ts';

const settings = {
  AGENT_BRIEFING_CITY: 'Bergen',
  AGENT_BRIEFING_CRON: '0 7 * * *',
  AGENT_BRIEFING_ZONE: 'Europe/Oslo',
};
const likes = (...interests) => changeProfile('me', () => ({ interests }));
const titlesIn = (text) => text.match(/(?<=^• ).*/gm);

/** A news service that knows only these paths, and fails on any other. */
async function serveNews(replies) {
  const server = createServer(({ url }, response) => {
    const path = url.slice('/v0/'.length, -'.json'.length);

    response.statusCode = path in replies ? 200 : 500;
    response.end(JSON.stringify(replies[path]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  vi.stubEnv('AGENT_NEWS_URL', `http://127.0.0.1:${server.address().port}`);
}

describe('top_stories', () => {
  const get = async (args) =>
    (await runTool(toolCall('top_stories', args), [topStories])).content;

  test('skips what is null, deleted or dead, and labels practice data', async () => {
    await services();

    const { stories, source } = JSON.parse(await get({ count: 6 }));

    expect(stories.map(({ points }) => points)).toEqual([
      412, 388, 301, 254, 190, 171,
    ]);
    expect(stories[3].title).toBe('Rust & C in one small kernel');
    expect(source).toContain('practice data');
  });

  test('does without any field but the id, and any one item', async () => {
    await services();
    await serveNews({
      topstories: [1, 2, 3],
      'item/1': { id: 1 },
      'item/3': { id: 3, title: 'A job', url: 'javascript:1' },
    });

    const url = 'https://news.ycombinator.com/item?id=3';
    expect(JSON.parse(await get({}))).toEqual({
      stories: [{ title: 'A job', url, points: null }],
      source: 'Hacker News',
    });
  });

  test('fails, and does not say there is no news, if every item fails', async () => {
    await services();
    await serveNews({ topstories: [1, 2] });

    expect(await get({})).toBe('Error: The news service sent no data (500).');
  });
});

describe('the briefing', () => {
  test('has the weather and the first stories, with no model call', async () => {
    const { server } = await services(settings);

    const { text, failed } = await runWorkflow(briefing, {});

    expect(text).toMatch(/^Weather\nBergen, Norway: .*°C/);
    expect(titlesIn(text)).toHaveLength(5);
    expect([...failed, ...server.requests]).toEqual([]);
  });

  test('keeps the stories that suit the interests in working memory', async () => {
    await services(settings);
    await likes('chess', 'space');

    expect(titlesIn((await runWorkflow(briefing, {})).text)).toEqual([
      'Teaching a toaster to play chess',
      'A space telescope built in a garage',
      'Why old chess engines feared endgames',
    ]);
  });

  test('says so, and gives the first stories, if the model fails', async () => {
    const { server } = await services(settings);
    await likes('chess');
    server.always({ status: 401, body: {} });

    const { text } = await runWorkflow(briefing, {});

    expect(titlesIn(text)).toHaveLength(5);
    expect(text).toContain('Not filtered, as the model failed');
  });

  test('names a source that fails, and has the rest', async () => {
    await services(settings);
    await serveNews({});

    const { text, failed } = await runWorkflow(briefing, {});

    expect(failed).toEqual(['Stories']);
    expect(text).toMatch(/Bergen.*Stories failed: The news service/s);
  });

  test("tells nobody else of the owner's city or repository", async () => {
    await services({ ...settings, AGENT_BRIEFING_REPO: 'our/secret' });
    const user = 'telegram:22';

    const usual = await runWorkflow(briefing, {}, { user });

    expect(usual.text).not.toMatch(/Bergen|Pull requests/);
  });

  async function withGitHub(allow) {
    const world = await services({ ...settings, AGENT_BRIEFING_REPO: 'a/b' });
    const log = join(world.home, 'calls');

    const script = fileURLToPath(new URL('./github.js', import.meta.url));
    const github = { command: process.execPath, args: [script, log], allow };
    const config = JSON.stringify({ mcpServers: { github } });
    writeFileSync(join(world.home, 'mcp.json'), config);

    return { ...world, log };
  }

  test('summarises pull requests through an MCP server', async () => {
    const { server, home } = await withGitHub(['list_pull_requests']);
    server.play('One fix is open.');

    const { text } = await runWorkflow(briefing, {});

    expect(text).toMatch(/Pull requests\nOne fix is open\.$/);
    expect(JSON.parse(read(home, 'calls'))).toMatchObject({
      owner: 'a',
      repo: 'b',
    });
    expect(server.requests[0].body.messages[0].content).toContain(
      '#8 Fix the loop (open)\n#7 Add a tool (merged)',
    );
  });

  test('says why the server did not start', async () => {
    const { home } = await withGitHub([]);
    const github = { command: 'run', args: [`$\{NOT_SET}`] };
    writeFileSync(
      join(home, 'mcp.json'),
      JSON.stringify({ mcpServers: { github } }),
    );

    for (const _day of ['Monday', 'Tuesday']) {
      expect((await runWorkflow(briefing, {})).text).toContain('needs NOT_SET');
    }
  });

  test("neither blames another server, nor hides that one's fault", async () => {
    const { home } = await withGitHub([]);
    const config = JSON.stringify({ mcpServers: { mail: {} } });
    writeFileSync(join(home, 'mcp.json'), config);

    const { text } = await runWorkflow(briefing, {});
    expect(text).toContain('needs a working server called github');

    const onNotice = vi.fn();
    await withMcpTools([], { onNotice });
    expect(onNotice.mock.calls.join()).toContain('mail was left out');
  });

  test('calls no tool that would need approval', async () => {
    const { log } = await withGitHub([]);

    const { text, failed } = await runWorkflow(briefing, {});

    expect(failed).toEqual(['Pull requests']);
    expect(text).toContain('"allow": ["list_pull_requests"]');
    expect(existsSync(log)).toBe(false);
  });
});

describe('the schedule', () => {
  /** Each call is a new bot, which knows only what the database does. */
  const lookAt = (time) =>
    bootTime().then(() =>
      sendIfDue(readSchedule(), { line: botFor().line }, new Date(time)),
    );

  test('sends once a slot, in the time zone, across restarts', async () => {
    const { texts } = await services(settings);
    const sent = [];

    for (const time of ['07T05:59', '07T06:00', '07T06:01', '08T06:20']) {
      sent.push(await lookAt(`2030-01-${time}Z`));
    }

    expect(sent).toEqual([false, true, false, true]);
    expect(texts()).toEqual(Array(2).fill(expect.stringContaining('Bergen')));
  });

  test('sends once when two bots wake together', async () => {
    const { texts } = await services(settings);

    await Promise.all([1, 2].map(() => lookAt('2030-01-07T06:00Z')));

    expect(texts()).toHaveLength(1);
  });

  test('waits for the network, and gathers nothing until then', async () => {
    const { server, faults } = await services(settings);

    faults.next = () => 'drop';
    await expect(lookAt('2030-01-07T06:00Z')).rejects.toThrow('has to wait');
    expect(server.others).toEqual([]);

    faults.next = undefined;
    expect(await lookAt('2030-01-07T06:05Z')).toBe(true);
  });

  test('drops a slot that is over three hours old', async () => {
    await services(settings);

    expect(await lookAt('2030-01-07T09:01Z')).toBe(false);
    expect(await lookAt('2030-01-07T08:59Z')).toBe(true);
  });

  test.each([
    ['skip 2:30', '2027-03-27T12:00Z', '2027-03-28T01:00'],
    ['pass 2:30 twice', '2027-10-30T12:00Z', '2027-10-31T00:30'],
  ])('has one slot on the day that clocks %s', async (_, from, slot) => {
    await services({ ...settings, AGENT_BRIEFING_CRON: '30 2 * * *' });
    const { cron } = readSchedule();

    const slots = Array.from({ length: 72 }, (_, step) => {
      const now = new Date(Date.parse(from) + step * 20 * 60_000);
      return dueSlot(cron, now)?.toISOString().slice(0, 16);
    });

    expect(new Set(slots)).toEqual(new Set([undefined, slot]));
  });

  test.each([
    ['is refused for now', { error_code: 502, description: 'Oops' }, true, 1],
    ['is refused for good', { error_code: 403, description: 'No' }, false, 0],
    ['may have arrived', 'drop', false, 1],
  ])(
    'a send that %s is not a duplicate',
    async (_, fault, isRetried, count) => {
      const { texts, faults } = await services(settings);

      faults.next = ({ params }) => (params.text ? fault : undefined);
      await expect(lookAt('2030-01-07T06:00Z')).rejects.toThrow(
        'briefing failed',
      );
      faults.next = undefined;

      expect(await lookAt('2030-01-07T06:05Z')).toBe(isRetried);
      expect(texts()).toHaveLength(count);
    },
  );

  test.each([
    ['AGENT_BRIEFING_CRON', '7:30'],
    ['AGENT_BRIEFING_CRON', '2099-01-01T07:30:00'],
    ['AGENT_BRIEFING_CRON', '0 7 31 2 *'],
    ['AGENT_BRIEFING_CRON', '* * * * * *'],
    ['AGENT_BRIEFING_ZONE', 'Oslo'],
  ])('refuses %s=%s by name', async (name, value) => {
    await services({ ...settings, [name]: value });

    expect(readSchedule).toThrow(`${name} must be`);
  });
});
