// A plain request goes round the SDK's own way of sending. Nothing may show it.
import { getEventListeners, once } from 'node:events';
import OpenAI from 'openai';
import { zodResponsesFunction } from 'openai/helpers/zod';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { connect } from '../../src/model/connect.ts';
import { hi } from '../providers/serve.ts';
import { serveBy } from './serveBy.ts';
import { D, whole } from './streamFixtures.ts';

const body = { model: 'any', messages: hi };

async function clientOf(respond) {
  const server = await serveBy(respond);

  return { client: connect({ messages: hi }).client, server };
}

const answer = (status, text, headers) => (response) =>
  response
    .writeHead(status, { 'content-type': 'application/json', ...headers })
    .end(text);

const hello = answer(200, JSON.stringify(whole({ content: 'Hello' }).body));

test('only a request with something extra is built by the SDK', async () => {
  const seen = [];
  const { client } = await clientOf((response, { url, headers }) => {
    seen.push([url, headers['x-mine']]);
    hello(response);
  });
  const build = vi.spyOn(OpenAI.prototype, 'buildRequest');
  onTestFinished(() => build.mockRestore());
  const { signal } = new AbortController();

  await client.chat.completions.create(body, { signal });
  expect(build).not.toHaveBeenCalled();

  await client.chat.completions.create(body, { headers: { 'x-mine': 'yes' } });
  await client.chat.completions.create(body, { query: { a: 1 } });
  expect(build).toHaveBeenCalledTimes(2);

  expect(seen).toEqual([
    ['/chat/completions', undefined],
    ['/chat/completions', 'yes'],
    ['/chat/completions?a=1', undefined],
  ]);
});

describe.each([
  ['plain', {}],
  ['through the SDK', { maxRetries: 0 }],
])('%s', (_, options) => {
  const { APIConnectionError, APIConnectionTimeoutError } = OpenAI;
  const failureOf = (client, signal) =>
    client.chat.completions.create(body, { ...options, signal }).then(
      () => undefined,
      (error) => error,
    );

  test.each([
    [429, '{"error":{"message":"Slow down"}}', 'RateLimitError', 'Slow down'],
    [
      400,
      '[{"error":{"message":"In a list"}}]',
      'BadRequestError',
      'In a list',
    ],
    [404, '{"error":"A string"}', 'NotFoundError', 'A string'],
    [502, '<h1>Gateway</h1>', 'InternalServerError', '<h1>Gateway</h1>'],
    [401, '', 'AuthenticationError', 'status code (no body)'],
    [307, 'Moved', 'APIError', 'Moved'],
  ])('status %i with %j', async (status, text, kind, words) => {
    const { client } = await clientOf(
      answer(status, text, { 'retry-after': '7' }),
    );
    const error = await failureOf(client);

    expect(error.constructor).toBe(OpenAI[kind]);
    expect(error.message).toBe(`${status} ${words}`);
    expect(error.headers.get('retry-after')).toBe('7');
  });

  test('an error keeps its status when its body is cut off', async () => {
    const { client } = await clientOf((response) =>
      response.writeHead(503).write('{"err', () => response.destroy()),
    );

    expect((await failureOf(client)).status).toBe(503);
  });

  test('no server', async () => {
    const { client, server } = await clientOf(hello);
    await once(server.close(), 'close');
    const error = await failureOf(client);

    expect(error.constructor).toBe(APIConnectionError);
    expect(error.cause.code).toBe('ECONNREFUSED');
  });

  test('no answer', async () => {
    const { client } = await clientOf(() => undefined);
    vi.stubEnv('AGENT_TIMEOUT', '0.05');

    expect(await failureOf(client)).toBeInstanceOf(APIConnectionTimeoutError);
  });

  test('a stop hangs up', async () => {
    const stopping = new AbortController();
    const { promise: closed, resolve } = Promise.withResolvers();
    const { client } = await clientOf((response) => {
      response.on('close', resolve);
      stopping.abort();
    });

    expect(await failureOf(client, stopping.signal)).toBeInstanceOf(
      OpenAI.APIUserAbortError,
    );
    await closed;
  });

  test("the SDK's own stream can be stopped by its controller", async () => {
    const { promise: closed, resolve } = Promise.withResolvers();
    const { client } = await clientOf((response) =>
      response
        .on('close', resolve)
        .write(`data: ${JSON.stringify(D({ content: 'It is' }))}\n\n`),
    );
    const stream = await client.chat.completions.create(
      { ...body, stream: true },
      options,
    );

    const heard = [];
    for await (const chunk of stream) {
      heard.push(chunk.choices[0].delta.content);
      stream.controller.abort();
    }

    expect(heard).toEqual(['It is']);
    await closed;
  });

  test("the SDK's parser still reads a call's arguments", async () => {
    const call = { type: 'function_call', name: 'add', arguments: '{"n":1}' };
    const reply = { object: 'response', status: 'completed', output: [call] };
    const { client } = await clientOf(answer(200, JSON.stringify(reply)));

    const parameters = z.object({ n: z.number() });
    const tools = [zodResponsesFunction({ name: 'add', parameters })];
    const { output } = await client.responses.parse(
      { model: 'any', input: 'Hi', tools },
      options,
    );

    expect(output[0].parsed_arguments).toEqual({ n: 1 });
  });
});

test('calls that have ended leave nothing listening to the signal', async () => {
  const { client } = await clientOf(hello);
  const { signal } = new AbortController();

  for (let call = 0; call < 3; call++) {
    await client.chat.completions.create(body, { signal });
  }

  await vi.waitFor(() =>
    expect(getEventListeners(signal, 'abort')).toEqual([]),
  );
});

test('a bad AGENT_TIMEOUT is not blamed on the network', async () => {
  await clientOf(hello);
  vi.stubEnv('AGENT_TIMEOUT', '2m');

  expect(() => connect({ messages: hi })).toThrow(/must be seconds/);
});
