import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import * as faults from '../../course/practice/faults.ts';
import { startPracticeServer } from '../../course/practice/server.ts';
import { connect, user } from './connect.ts';

const { server, client, ask, reply } = await connect();
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 5 });

async function streamed(fields = {}) {
  const chunks = [];
  for await (const chunk of await ask({ stream: true, ...fields })) {
    chunks.push(chunk);
  }
  return chunks;
}

function post(body) {
  return fetch(`${server.baseURL}/chat/completions`, { method: 'POST', body });
}

test('a script is played in order, and each request is kept', async () => {
  server.play('one', async (request) => `${request.model} two`);

  expect((await reply()).content).toBe('one');
  expect((await reply({ model: 'any/name' })).content).toBe('any/name two');
  expect(server.requests).toMatchObject([
    { status: 200, aborted: false, body: { messages: [user('Hi')] } },
    { status: 200, headers: { authorization: 'Bearer practice' } },
  ]);
});

test('running out of script is a 500 that the SDK does not retry', async () => {
  server.play('only');
  await ask();

  await expect(ask({}, { maxRetries: 2 })).rejects.toThrow(/500.*run out/);
  expect(server.requests.map(({ status }) => status)).toEqual([200, 500]);
});

test('`always` answers once the queue is empty, until a reset', async () => {
  server.always('again');
  server.play('first');

  expect((await reply()).content).toBe('first');
  expect((await reply()).content).toBe('again');
  expect((await reply()).content).toBe('again');

  server.reset();
  expect(server.requests).toEqual([]);
  expect((await reply()).content).toContain('not a language model');
});

test('a refused request uses up no step', async () => {
  server.play('kept');

  await expect(ask({ messages: [] })).rejects.toMatchObject({ status: 400 });
  expect(server.requests[0].refusal).toContain('empty array');
  expect((await reply()).content).toBe('kept');
});

test('call ids carry on from those in the history', async () => {
  server.always({ calls: [{ name: 'a' }, { name: 'b', args: '{"cut' }] });

  const first = await reply();
  const results = first.tool_calls.map(({ id }) => ({
    role: 'tool',
    tool_call_id: id,
    content: 'ok',
  }));
  const second = await reply({ messages: [user('Hi'), first, ...results] });

  const calls = [...first.tool_calls, ...second.tool_calls];
  expect(calls.map(({ id }) => id).join()).toBe('call_1,call_2,call_3,call_4');
  expect(calls[0].function.arguments).toBe('{}');
  expect(calls[1].function.arguments).toBe('{"cut');
});

test('a stream is a role, words, argument fragments and a finish', async () => {
  const call = { name: 'get_weather', args: { city: 'Oslo' } };
  server.play({ text: 'One moment.', calls: [call] });

  const choices = (await streamed()).map((chunk) => chunk.choices[0]);
  const fragments = choices
    .slice(4, -1)
    .map(({ delta }) => delta.tool_calls[0].function.arguments);

  expect(choices.slice(0, 4).map(({ delta }) => delta)).toMatchObject([
    { role: 'assistant' },
    { content: 'One' },
    { content: ' moment.' },
    { tool_calls: [{ index: 0, id: 'call_1' }] },
  ]);
  expect(fragments.length).toBeGreaterThan(1);
  expect(fragments.join('')).toBe('{"city":"Oslo"}');
  expect(choices.at(-1).finish_reason).toBe('tool_calls');
});

test('a stream has the exact pieces, and usage only if asked', async () => {
  const usage = { prompt_tokens: 7, completion_tokens: 2 };
  server.always({ pieces: ['se', 'cret'], finish: 'length', usage });

  const plain = await streamed();
  expect(plain.some((chunk) => chunk.usage)).toBe(false);
  expect(plain.slice(1).map((chunk) => chunk.choices[0])).toMatchObject([
    { delta: { content: 'se' } },
    { delta: { content: 'cret' } },
    { finish_reason: 'length' },
  ]);

  const counted = await streamed({ stream_options: { include_usage: true } });
  expect(counted.at(-1)).toMatchObject({
    choices: [],
    usage: { ...usage, total_tokens: 9 },
  });
});

test("the SDK's stream helper rebuilds the plain reply", async () => {
  const text = fc.string({ unit: 'binary', minLength: 1 });
  const call = fc.record({ name: fc.constant('f'), args: fc.record({ text }) });
  const step = fc.record({ text, calls: fc.array(call, { maxLength: 3 }) });

  await fc.assert(
    fc.property(step, async (step) => {
      server.always(step);
      const request = { model: 'practice', messages: [user('Hi')] };
      const rebuilt = client.chat.completions.stream(request).finalMessage();
      expect(await rebuilt).toMatchObject(await reply());
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("a model's refusal comes with no content", async () => {
  server.play({ refusal: 'I will not.' });
  expect(await reply()).toMatchObject({
    content: null,
    refusal: 'I will not.',
  });
});

test.each([
  ['done', ': hi\n\ndata: {"a":1}\n\ndata: [DONE]\n\n'],
  ['close', ': hi\n\ndata: {"a":1}\n\n'],
])('raw events that end with %s are written as given', async (end, text) => {
  server.play({ events: [': hi\n\n', { a: 1 }], end });
  expect(await (await ask().asResponse()).text()).toBe(text);
});

test('a dropped connection fails, and is not blamed on the client', async () => {
  server.play({ drop: true }, { events: [{ choices: [] }], end: 'drop' });

  await expect(ask()).rejects.toThrow('Connection error');
  await expect(streamed()).rejects.toThrow('terminated');
  expect(server.requests.map(({ aborted }) => aborted)).toEqual([false, false]);
});

test.each([
  { hang: true },
  { text: 'late', delayMs: 3_600_000 },
  { events: [], end: 'hang' },
])('a client that hangs up on %j is seen to', async (step) => {
  server.play(step);
  const stop = new AbortController();
  const asked = ask({}, { signal: stop.signal }).catch(() => {});

  await until(() => expect(server.requests[0].aborted).toBe(false));
  stop.abort();
  await asked;
  await until(() => expect(server.requests[0].aborted).toBe(true));
});

test('a reset drops a hanging reply', async () => {
  server.play({ hang: true });
  const asked = ask().catch((error) => error.message);
  await until(() => expect(server.requests).toHaveLength(1));

  server.reset();
  expect(await asked).toContain('Connection error');
});

test.each([
  [401, 'invalid_api_key', faults.wrongKey],
  [429, 'credit_balance_exhausted', faults.noCredit],
  [404, 'model_not_found', faults.unknownModel],
  [503, 'server_is_overloaded', faults.overloaded],
  [400, 'context_length_exceeded', faults.contextTooLong],
])('the SDK reads a %i with the code %s', async (status, code, step) => {
  server.play(step);
  await expect(ask()).rejects.toMatchObject({ status, code });
});

test('a rate limit says how long to wait', async () => {
  server.play(faults.rateLimited(7));
  const error = await ask().catch((error) => error);

  expect(error.code).toBe('rate_limit_exceeded');
  expect(error.headers.get('retry-after')).toBe('7');
});

test('bad JSON, a huge body and a wrong path are each refused', async () => {
  const bad = await post('{"model":');
  expect(bad.status).toBe(400);
  expect((await bad.json()).error.message).toContain('could not parse');

  expect((await post(' '.repeat(17 * 1024 * 1024))).status).toBe(413);
  expect((await fetch(`${server.url}/chat/completions`)).status).toBe(404);
});

test('the list of models holds `practice`', async () => {
  expect((await client.models.list()).data).toMatchObject([{ id: 'practice' }]);
  expect(server.others).toMatchObject([{ path: '/v1/models' }]);
});

test('a server can keep no requests, and is gone once closed', async () => {
  const own = await startPracticeServer({ keepRequests: false, typingMs: 1 });
  const url = `${own.baseURL}/chat/completions`;
  const request = { model: 'm', messages: [user('Thanks')], stream: true };
  const options = { method: 'POST', body: JSON.stringify(request) };

  expect(await (await fetch(url, options)).text()).toContain('welcome');
  expect(own.requests).toEqual([]);

  await own.close();
  await expect(fetch(url, options)).rejects.toThrow('fetch failed');
});
