import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { overloaded } from '../../course/practice/faults.ts';
import type { ChatRequest } from '../../course/practice/server.ts';
import { readSummary } from '../../src/context/summary.ts';
import { openMemory } from '../../src/memory.ts';
import { ada, bob, stores } from '../store/home.ts';
import {
  chatter,
  say,
  server,
  setScene,
  store,
  summaryRequests,
} from './scene.ts';

function withoutRecall(db?: string) {
  const home = setScene(db);
  vi.stubEnv('AGENT_EMBEDDING_MODEL', 'off');

  return home;
}

const plainly = ({ tools }: ChatRequest) => (tools ? 'Fine.' : 'The gist.');
const askTime = { calls: [{ name: 'get_time', args: { timeZone: 'UTC' } }] };

describe.each(stores)('on %s', (db) => {
  test('each message is summarised once, before it leaves the window', async () => {
    withoutRecall(db);
    server.always(plainly);
    const lines = chatter(25);

    for (const [index, line] of lines.entries()) {
      const { sent } = await say(line);
      const summarised = summaryRequests().join('\n');

      for (const earlier of lines.slice(0, index)) {
        const times = summarised.split(earlier).length - 1;
        const isInWindow = sent.some(({ content }) => content === earlier);

        expect(times).toBeLessThanOrEqual(1);
        expect(times === 1 || isInWindow).toBe(true);
      }
      expect(summarised).not.toContain(line);
    }

    expect(summaryRequests()).toHaveLength(2);
    expect(summaryRequests()[1]).toMatch(/^The gist\./);
  });

  test('a summary stays with its own thread and user', async () => {
    withoutRecall(db);
    await store(['My name is Ada.', ...chatter(15)]);

    const ask = async (thread = ada) =>
      (await say('What is my name?', { thread })).text;

    expect(await ask()).toBe('Your name is Ada.');
    expect(await ask(bob)).not.toContain('Ada');
    expect(await ask({ ...ada, name: 'other' })).not.toContain('Ada');
  });
});

test('the summary is not shown, and is made once in a tool loop', async () => {
  withoutRecall();
  await store(chatter(15));
  server.play('The gist.', askTime, askTime, 'Noon.');

  const { shown, sent } = await say('Time?');

  expect(shown).toBe('Noon.');
  expect(sent.filter(({ role }) => role === 'system')).toHaveLength(1);
  expect(sent[0]?.content).toContain('> The gist.');
});

test('what a tool loop pushes out of the window is summarised too', async () => {
  withoutRecall();
  await store(chatter(9));
  server.play(askTime, 'The gist.', askTime, 'Noon.');

  expect((await say('Time?')).system).toContain('> The gist.');
});

test('a long first turn has nothing to summarise', async () => {
  withoutRecall();
  server.play(...Array(12).fill(askTime), 'Noon.');

  expect((await say('Time?')).text).toBe('Noon.');
  expect(summaryRequests()).toEqual([]);
});

test('a backlog is taken in over several turns, in order, each with a bound', async () => {
  withoutRecall('agent.sqlite');
  await store(chatter(1400));
  server.always(plainly);

  const { notices } = await say('Thanks', { catchUpMs: 0 });
  expect(summaryRequests()).toHaveLength(1);
  expect(notices).toEqual([expect.stringContaining('1800 messages to go')]);

  await say('Thanks', { catchUpMs: 0 });
  await say('Thanks', { catchUpMs: 0 });
  expect(
    summaryRequests()
      .join()
      .match(/Filler line \d+\./g),
  ).toEqual(chatter(1400));
});

test.each([overloaded, { refusal: 'No.' }])(
  'a failure to summarise is told once, fails no turn and loses nothing',
  async (fault) => {
    withoutRecall();
    await store(chatter(15));
    server.always(({ tools }) => (tools ? 'Fine.' : fault));

    const [first, second] = [await say('One'), await say('Two')];
    expect([first.text, second.text]).toEqual(['Fine.', 'Fine.']);
    expect([first.notices.length, second.notices.length]).toEqual([1, 0]);

    server.always(plainly);
    await say('Three');
    expect(summaryRequests().at(-1)).toContain('Filler line 0.');
  },
);

test('a summary that rambles is cut', async () => {
  withoutRecall();
  await store(chatter(15));
  server.play('gist '.repeat(5000), 'Fine.');
  await say('Thanks');

  expect((await readSummary(ada)).text.length).toBeLessThanOrEqual(2000);
});

test('a message deleted from db.json leaves the summary too', async () => {
  const path = join(withoutRecall(), 'db.json');
  await store(['My name is Ada.', ...chatter(15)]);
  expect((await say('Thanks')).system).toContain('Ada');

  const data = JSON.parse(readFileSync(path, 'utf8'));
  data.messages.splice(0, 2);
  writeFileSync(path, JSON.stringify(data));

  expect((await say('Thanks')).system).toMatch(/Filler/);
  expect(readFileSync(path, 'utf8')).not.toContain('Ada');
});

test('the summary hears "outcome unknown" only of a call that was cut off', async () => {
  withoutRecall();
  server.always(plainly);

  const approved = (id, ...results) => [
    { role: 'user', content: 'Save it.' },
    {
      role: 'assistant',
      content: null,
      tool_calls: [
        { id, type: 'function', function: { name: 'save', arguments: '{}' } },
      ],
    },
    {
      role: 'tool',
      tool_call_id: id,
      content: `Unknown ${id}`,
      status: 'started',
    },
    ...results.map((content) => ({ role: 'tool', tool_call_id: id, content })),
    { role: 'assistant', content: 'Well.' },
  ];
  await openMemory(ada).addMessages([
    ...approved('a', 'Saved a'),
    ...approved('b'),
  ]);
  await store(chatter(15));

  await say('Hello');

  const [summarised] = summaryRequests();
  expect(summarised.match(/(Unknown|Saved) \w/g)).toEqual([
    'Saved a',
    'Unknown b',
  ]);
});
