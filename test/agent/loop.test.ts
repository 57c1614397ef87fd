import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import {
  assistant,
  calling,
  fakeTool,
  result,
  toolCall,
  user,
} from '../../course/check/props.ts';
import { refuse } from '../../course/practice/strict.ts';
import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import { limits } from '../../src/config.ts';
import { validHistory } from '../../src/history.ts';
import { getMessages } from '../../src/memory.ts';
import { findTarget } from '../../src/model/providers.ts';
import { adaptBody } from '../../src/model/request.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { recentTurns } from '../../src/store/turns.ts';
import { defineTool } from '../../src/tool.ts';
import { write } from '../support/files.ts';
import { setUp } from '../support/server.ts';

const tool = (name, run, extra = {}) =>
  defineTool({
    name,
    description: name,
    parameters: z.object({ n: z.number() }),
    run,
    ...extra,
  });

const circular = {};
circular.self = circular;

const tools = [
  tool('throws', () => Promise.reject(new Error('The sensor is frozen'))),
  tool('throws_text', () => Promise.reject('just text')),
  tool('throws_data', () => Promise.reject({ status: 429 })),
  tool('throws_two', () => Promise.reject(new AggregateError(['a', 'b']))),
  tool('patient', () => sleep(20, 'Worth it'), { timeoutMs: Infinity }),
  tool('hangs', () => new Promise(() => undefined), { timeoutMs: 20 }),
  tool('silent', () => undefined),
  tool('circular', () => circular),
  tool('long', () => `a${'😀'.repeat(50_000)}`),
];

test.each([
  ['a tool that throws', 'throws', { n: 1 }, /^Error: The sensor is frozen/],
  ['a tool that throws text', 'throws_text', { n: 1 }, /^Error: just text/],
  ['a tool that throws data', 'throws_data', { n: 1 }, /status: 429/],
  ['an error that only holds others', 'throws_two', { n: 1 }, /^Error: a; b/],
  ['a tool with no time limit', 'patient', { n: 1 }, /^Worth it/],
  ['a tool that hangs', 'hangs', { n: 1 }, /^Error: hangs timed out/],
  ['a tool with no output', 'silent', { n: 1 }, /no output/],
  ['output that is not JSON', 'circular', { n: 1 }, /^Error: /],
  ['a long result', 'long', { n: 1 }, /😀\n\[Cut here: 80002 more characters/],
  ['an unknown tool', 'nope', {}, /^Error: There is no tool called nope/],
  ['arguments that are not JSON', 'silent', '{"n": ', /^Error: .*JSON/],
  ['arguments that do not fit', 'silent', { n: 'one' }, /expected number/],
  ['arguments that are no object', 'silent', '[1]', /expected object/],
])(
  '%s is reported to the model, and the next run works',
  async (_, name, args, said) => {
    const { server } = await setUp();
    server.play({ calls: [{ name, args }] }, 'First.', 'Second.');

    expect(await runAgent({ userMessage: 'Go', tools })).toEqual({
      status: 'done',
      text: 'First.',
    });
    expect(server.requests[1].body.messages.at(-1).content).toMatch(said);

    expect((await runAgent({ userMessage: 'Again', tools })).text).toBe(
      'Second.',
    );
    expect(await getMessages()).toHaveLength(6);
  },
);

test('text and several calls in one reply are all kept', async () => {
  const { server } = await setUp();
  const calls = [1, 2, 3].map((n) => ({ name: 'double', args: { n } }));
  server.play({ text: 'One moment.', calls }, 'Done.');

  await runAgent({
    userMessage: 'Go',
    tools: [tool('double', ({ n }) => n * 2)],
  });

  expect((await getMessages()).map(({ content }) => content)).toEqual([
    'Go',
    'One moment.',
    '2',
    '4',
    '6',
    'Done.',
  ]);
});

test('a model that calls for ever is stopped, and the next run works', async () => {
  const { server } = await setUp();
  server.always({ calls: [{ name: 'silent', args: { n: 1 } }] });
  const signal = new AbortController().signal;

  expect((await runAgent({ userMessage: 'Go', tools, signal })).status).toBe(
    'stopped',
  );
  expect(server.requests).toHaveLength(limits.steps);

  server.play('Hello.');
  expect((await runAgent({ userMessage: 'Hi', tools })).text).toBe('Hello.');
});

test('a message at the limit is taken, and one past it is refused', async () => {
  const { server } = await setUp();
  server.play('Read.');
  const userMessage = 'a'.repeat(limits.messageCharacters);

  await expect(
    runAgent({ userMessage: `${userMessage}a`, tools }),
  ).rejects.toThrow(/limit is 100000/);
  expect(server.requests).toEqual([]);
  expect((await runAgent({ userMessage, tools })).text).toBe('Read.');
});

test.each([
  ['empty', '', 0],
  ['a bare list of messages', '{"messages":[]}', 0],
  ['left with an open call', [user('Go'), calling(toolCall('silent'))], 3],
  [
    'left with a result and no call',
    [user('Go'), result('x', 'lost'), assistant('Hm.')],
    3,
  ],
])(
  'a db.json that is %s still works, and loses nothing',
  async (_, rows, kept) => {
    const { server, home } = await setUp();
    server.play('Hello.');
    write(
      home,
      'db.json',
      typeof rows === 'string' ? rows : JSON.stringify({ messages: rows }),
    );

    expect((await runAgent({ userMessage: 'Hi', tools })).text).toBe('Hello.');
    expect(await getMessages()).toHaveLength(kept + 2);
  },
);

test('a decision other than true never runs a tool', async () => {
  const { server } = await setUp();
  server.always('All right.');
  const book = fakeTool('book', undefined, { needsApproval: true });

  for (const decision of [false, 'yes', 1, null, { answer: true }]) {
    const memory = tempMemory([user('Go'), calling(toolCall('book'))]);
    await runAgent({ tools: [book], memory, decisions: { call_1: decision } });
  }

  expect(server.requests).toHaveLength(5);
  expect(book.runs).toEqual([]);
});

test('a run that waits for its turn can be stopped', async () => {
  const { server } = await setUp();
  server.play({ hang: true });
  const [first, second] = [new AbortController(), new AbortController()];

  const holding = runAgent({ userMessage: 'One', tools, signal: first.signal });
  await expect.poll(() => server.requests.length, { timeout: 30_000 }).toBe(1);
  const waiting = runAgent({
    userMessage: 'Two',
    tools,
    signal: second.signal,
  });

  second.abort();
  expect((await waiting).status).toBe('stopped');
  first.abort();
  expect((await holding).status).toBe('stopped');
  expect(server.requests).toHaveLength(1);
});

const id = fc.constantFrom('a', 'b', 'c');
const anyMessage = fc.oneof(
  fc.string().map(user),
  fc.string().map(assistant),
  fc
    .uniqueArray(id)
    .map((ids) => calling(...ids.map((it) => toolCall('t', '{', it)))),
  id.map((it) => result(it, 'ok')),
);

test('any log, however jumbled, gives a request that OpenAI takes', async () => {
  const target = findTarget('ollama/any');

  await fc.assert(
    fc.property(fc.array(anyMessage, { maxLength: 12 }), (log) => {
      const messages = validHistory([...log, user('Hi')]);
      const body = adaptBody({ model: 'any', messages }, target);

      expect(refuse(JSON.parse(JSON.stringify(body)))).toBeUndefined();
      expect(validHistory(messages)).toEqual(messages);
    }),
    { seed: 8, numRuns: 500 },
  );
});

test('recent turns are the end of the log, from the start of a turn', async () => {
  await fc.assert(
    fc.property(
      fc.array(anyMessage, { maxLength: 500, size: 'max' }),
      (log) => {
        const recent = recentTurns(log);
        const extra = recent.slice(
          1,
          Math.max(1, recent.length - limits.recentMessages + 1),
        );

        expect(
          recent.every((message, i) => message === log.at(i - recent.length)),
        ).toBe(true);
        expect(recent.length).toBeGreaterThanOrEqual(
          Math.min(log.length, limits.recentMessages),
        );
        expect(recent.length === log.length || recent[0].role === 'user').toBe(
          true,
        );
        expect(extra.some(({ role }) => role === 'user')).toBe(false);
      },
    ),
    { seed: 9, numRuns: 40 },
  );
});

test('a call to a tool that has gone missing can still be denied', async () => {
  const { server } = await setUp();
  server.play('All right.');
  const memory = tempMemory([user('Go'), calling(toolCall('book'))]);

  const [{ id }] = waitingIn(await memory.getMessages(), []);
  await runAgent({ tools: [], memory, decisions: { [id]: false } });

  const book = fakeTool('book', undefined, { needsApproval: true });
  expect(waitingIn(await memory.getMessages(), [book])).toEqual([]);
});

test('a wrapper that edits a message in place does not change what was said', async () => {
  const memory = tempMemory();

  async function llm({ messages }) {
    messages.at(-1).content = 'Edited';
    return { message: { role: 'assistant', content: 'Hi.' }, usage: {} };
  }
  await runAgent({ userMessage: 'As typed', tools: [], memory, llm });

  expect((await memory.getMessages())[0].content).toBe('As typed');
});
