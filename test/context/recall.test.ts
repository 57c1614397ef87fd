import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { embeddings } from '../../course/practice/embeddings.ts';
import { overloaded, unknownModel } from '../../course/practice/faults.ts';
import { unread } from '../../src/context/bookmark.ts';
import { closest } from '../../src/context/matches.ts';
import { searchVectors } from '../../src/context/vectorSearch.ts';
import { addPieces, countEmbedded } from '../../src/context/vectorStore.ts';
import { openMemory } from '../../src/memory.ts';
import { ada, bob, filesHolding, stores } from '../store/home.ts';
import {
  chatter,
  embedRequests,
  say,
  server,
  setScene,
  store,
} from './scene.ts';

const fact = 'The spare key is under the heron.';
const question = 'Where is the spare key?';
const elsewhere = { ...ada, name: 'elsewhere' };
const askTime = { calls: [{ name: 'get_time', args: { timeZone: 'UTC' } }] };

/** The recalled messages of a turn, without the summary or the headings. */
async function recalled(...args: Parameters<typeof say>) {
  const { system } = await say(...args);
  const block = system.split('\n\n').find((it) => it.includes('said earlier'));

  return block?.match(/(?<=^> )(user|assistant): .*/gm) ?? [];
}

describe.each(stores)('on %s', (db) => {
  test('a match comes with 2 messages before it and 1 after, or as many as asked', async () => {
    setScene(db);
    await store([...chatter(5), fact, ...chatter(30, 5)]);

    expect(await recalled(question, { top: 1 })).toEqual([
      'user: Filler line 4.',
      'assistant: Noted.',
      `user: ${fact}`,
      'assistant: Noted.',
    ]);
    expect(await recalled(question, { top: 1, before: 0, after: 2 })).toEqual([
      `user: ${fact}`,
      'assistant: Noted.',
      'user: Filler line 5.',
    ]);
  });

  test("recall reaches a user's other threads, and no other user's", async () => {
    setScene(db);
    await store([fact]);
    await store(['The spare key is in the shed.'], bob);

    const own = await recalled(question, { thread: elsewhere });
    const other = await recalled(question, { thread: { ...bob, name: 'b' } });

    expect(own.join()).toMatch(/^[^,]*heron[^,]*,assistant: Noted\.$/);
    expect(other.join()).toMatch(/^[^,]*shed[^,]*,assistant: Noted\.$/);
  });
});

test('the top 3 are brought back, each message once, none from the window', async () => {
  setScene();
  const keys = ['red', 'blue', 'green', 'grey'].map((it) => `A ${it} key.`);
  await store([...keys, ...Array(40).fill(keys[0]), ...chatter(20), 'A key.']);

  const lines = await recalled('Which key?', { before: 0, after: 0 });
  expect(new Set(lines).size).toBe(3);
  expect(lines.join()).toMatch(/^(user: A \w+ key\.,?){3}$/);

  setScene();
  await store([...keys.slice(0, 3), ...chatter(20)]);
  expect(await recalled('Which key?')).toHaveLength(6);
});

test('a fact deep in a long message is found, and tool traffic is left out', async () => {
  setScene();
  const padding = 'Nothing of note. '.repeat(500);
  server.play(askTime, 'Noon.');
  await say(`${padding}${fact} ${padding}`);

  server.always('Fine.');
  const lines = await recalled(question, { thread: elsewhere, top: 1 });

  expect(lines).toEqual([expect.stringContaining(fact), 'assistant: Noon.']);
  expect(lines.join().length).toBeLessThan(600);
});

test('a message is embedded once, in a batch, and a tool loop adds no request', async () => {
  setScene();
  await store(chatter(50));
  server.play('The gist.', askTime, askTime, 'Noon.');

  await say('Time?');
  expect(embedRequests().map((texts) => texts.length)).toEqual([2, 51]);

  server.always('Fine.');
  for (const line of chatter(3, 50)) await say(line);
  expect(embedRequests()).toHaveLength(2 + 3);
});

test('a backlog is taken in over several turns, each with a bound', async () => {
  setScene('agent.sqlite');
  await store([...chatter(500), fact]);
  const options = { thread: elsewhere, catchUpMs: 0 };

  const { notices } = await say('One', options);
  expect(notices).toEqual([expect.stringContaining('602 messages to go')]);

  await say('Two', options);
  expect(await recalled(question, options)).toContain(`user: ${fact}`);
});

test('a turn that is stopped at its first model call leaves nothing of its message', async () => {
  const home = setScene();
  await store(chatter(15));

  const guard = new AbortController();
  server.play('The gist.', () => {
    guard.abort();
    return { hang: true };
  });
  const { text, notices } = await say('Forbidden', { signal: guard.signal });

  expect([text, notices]).toEqual(['stopped', []]);
  expect(filesHolding(home, 'Forbidden')).toEqual([]);
  expect((await countEmbedded('ada')).get('practice')).toBe(30);
});

test.each([unknownModel, overloaded, { drop: true }, { hang: true }] as const)(
  'when embeddings fail, turns succeed and say so once, until they work again',
  async (fault) => {
    setScene();
    await store([fact], elsewhere);
    const options = 'hang' in fault ? { timeoutMs: 20 } : {};
    server.failEmbeddings(fault);

    const first = await say('Thanks', options);
    expect(first.text).toBe('You are welcome.');
    expect(first.notices).toEqual([expect.stringContaining('Recall is not')]);
    expect((await say('Thanks', options)).notices).toEqual([]);

    server.failEmbeddings(undefined);
    expect(await recalled(question)).toContain(`user: ${fact}`);

    server.failEmbeddings(fault);
    expect((await say('Thanks', options)).notices).toHaveLength(1);
  },
);

test('a batch that fails does not keep older messages from being recalled', async () => {
  setScene();
  await store([fact], elsewhere);
  await say('Thanks');
  await store(['Poison.'], elsewhere);

  server.failEmbeddings((body) =>
    JSON.stringify(body).includes('Poison') ? overloaded : embeddings(body),
  );
  expect(await recalled(question)).toContain(`user: ${fact}`);
});

test('a provider without embeddings says so once, and the text goes to no other', async () => {
  setScene();
  vi.stubEnv('AGENT_MODEL', 'groq/llama');
  vi.stubEnv('GROQ_BASE_URL', server.baseURL);
  vi.stubEnv('OPENAI_BASE_URL', server.baseURL);

  expect((await say('Thanks')).notices.join()).toContain('EMBEDDING_MODEL');
  expect((await say('Thanks')).notices).toEqual([]);
  expect(embedRequests()).toEqual([]);
});

test.each([
  ['the same length', (vector: number[]) => vector.toReversed()],
  ['another length', (vector: number[]) => [0, ...vector]],
])('a new model of %s behind the old name starts afresh', async (_, change) => {
  setScene();
  await store([...chatter(9), fact], elsewhere);
  await say('Thanks');

  server.failEmbeddings((request) => {
    const { data } = embeddings(request).body as {
      data: { embedding: number[] }[];
    };
    for (const item of data) item.embedding = change(item.embedding);

    return { status: 200, body: { data } };
  });

  const lines = await recalled(question, { top: 1, before: 0, after: 0 });
  expect(lines).toEqual([`user: ${fact}`]);
  expect(
    embedRequests()
      .flat()
      .filter((it) => it === fact),
  ).toHaveLength(2);
});

test('a message deleted from db.json is not recalled, and the rest still are', async () => {
  const path = join(setScene(), 'db.json');
  await store([fact, ...chatter(9), 'The boiler is blue.'], elsewhere);
  await say('Thanks');

  const data = JSON.parse(readFileSync(path, 'utf8'));
  data.messages.shift();
  writeFileSync(path, JSON.stringify(data));

  expect((await say(question)).system).not.toContain('heron');
  expect(await recalled('Which boiler?', { top: 1, before: 0 })).toEqual([
    'user: The boiler is blue.',
    'assistant: Noted.',
  ]);
});

test('two turns at once embed a shared thread into one index', async () => {
  setScene('agent.sqlite');
  await store([fact, ...chatter(300)], elsewhere);

  const threads = ['one', 'two'].map((name) => ({ ...ada, name }));
  const turns = await Promise.all(
    threads.map((thread) => say(question, { thread })),
  );

  for (const { text, notices } of turns) {
    expect([text, notices]).toEqual([expect.stringContaining(fact), []]);
  }
});

test('a turn that resumes recalls for the message that started it', async () => {
  setScene();
  await store([fact], elsewhere);

  const called = { name: 'get_time', arguments: '{"timeZone":"UTC"}' };
  const call = { id: 'a', type: 'function' as const, function: called };
  await openMemory(ada).addMessages([
    { role: 'user', content: question },
    { role: 'assistant', content: null, tool_calls: [call] },
  ]);

  expect(await recalled(undefined)).toContain(`user: ${fact}`);
});

test.each([384, 1536])(
  'among vectors of %i numbers, the sketches find what a full search finds',
  async (length) => {
    setScene();
    let state = 14;
    const random = () => {
      state = (state * 48_271) % 2_147_483_647;
      return state / 2_147_483_647 - 0.5;
    };
    const noise = () => Array.from({ length }, random);

    const pieces = Array.from({ length: 1200 }, (_, position) => {
      return { position, piece: 0, vector: noise() };
    });
    const to = { count: 1200, digest: 'x', probe: noise() };
    await addPieces(ada, 'model', { from: unread, to, pieces });

    // Each query is only faintly like its target: a cosine of about 0.3.
    for (const { vector } of pieces.filter((_, n) => n % 100 === 99)) {
      const query = vector.map((value) => value + 3 * random());
      const search = { query, model: 'model', top: 1, thread: ada, end: 1200 };

      const [found] = await searchVectors(search);
      expect(found?.position).toBe(closest(query, pieces, 1)[0]?.position);
    }
  },
);
