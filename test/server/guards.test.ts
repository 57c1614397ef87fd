import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { serverApp } from '../../src/apps/server/app.ts';
import { serveCommand } from '../../src/apps/server/command.ts';
import { startServer } from '../../src/apps/server/server.ts';
import { engineWith, serve } from './client.ts';

const token = 'a-token-for-the-tests-0123';
const json = { 'content-type': 'application/json' };
const hello = '{"message":"Hi"}';

/** `fetch` will not send a Host of our choosing. */
async function statusOf(url, headers, method = 'GET', body = undefined) {
  const sending = request(url, { method, headers, agent: false });
  sending.end(body);

  const [response] = await once(sending, 'response');
  response.destroy();
  return response.statusCode;
}

/** Every route that the app has, so that a new one is covered too. */
const routes = [
  ...serverApp(engineWith(), {}).routes.filter(
    ({ method }) => method !== 'ALL',
  ),
  { method: 'GET', path: '/nowhere' },
].map(({ method, path }) => [method, path.replace(/:\w+|\*/g, '1')]);

test('every route turns away a foreign Host or Origin', async () => {
  const { url } = await serve();
  const foreign = [
    { host: 'example.com' },
    { host: 'localhost.example.com' },
    { origin: 'https://example.com' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ];

  expect(routes.length).toBeGreaterThan(12);
  for (const [method, path] of routes) {
    for (const headers of foreign) {
      expect(await statusOf(url + path, headers, method), path).toBe(403);
    }
  }

  const own = { host: 'localhost:8', origin: 'http://localhost:8' };
  expect(await statusOf(`${url}/api/runs`, own)).toBe(200);
});

test('with a token set, every API route needs it', async () => {
  const { url } = await serve(engineWith(), { token, hosts: ['agent.test'] });
  const api = routes.filter(([, path]) => path.startsWith('/api'));

  for (const [method, path] of api) {
    for (const authorization of ['', 'Bearer x', `Bearer ${token}x`, token]) {
      const status = await statusOf(url + path, { authorization }, method);
      expect(status, path).toBe(401);
    }
  }

  const headers = { authorization: `Bearer ${token}`, host: 'agent.test' };
  expect(await statusOf(`${url}/api/runs`, headers)).toBe(200);
});

test('a form cannot start a run, even with no Origin', async () => {
  const { url, get } = await serve();

  for (const type of ['text/plain', 'application/x-www-form-urlencoded']) {
    const headers = { 'content-type': type };
    expect(await statusOf(`${url}/api/runs`, headers, 'POST', hello)).toBe(415);
  }
  expect(await statusOf(`${url}/api/runs`, {}, 'POST', hello)).toBe(415);
  expect(await get('/runs')).toEqual([]);
});

test('a body over the limit is refused, with a length or without', async () => {
  const { url } = await serve();
  const over = 1024 * 1024 + 1;

  for (const [method, path] of routes) {
    const headers = { ...json, 'content-length': over };
    expect(await statusOf(url + path, headers, method), path).toBe(413);
  }

  const chunked = { ...json, 'transfer-encoding': 'chunked' };
  const post = (body) => statusOf(`${url}/api/runs`, chunked, 'POST', body);
  expect(await post(hello.padEnd(over))).toBe(413);
  expect(await post(hello.padEnd(over - 1))).toBe(202);
});

test('a bad body gets a 400 that names the field', async () => {
  const { send, get } = await serve();
  const tool = (fields) => JSON.stringify({ message: 'Hi', tools: [fields] });
  const parameters = { type: 'object', properties: { a: { type: 'colour' } } };

  const bodies = {
    '': 'body: It is not valid JSON',
    '{"message":': 'body: It is not valid JSON',
    null: 'body: ',
    '{}': 'message: ',
    '{"message":" "}': 'message: It is empty',
    '{"message":"Hi","thread":""}': 'thread: ',
    '{"message":"Hi","thread":".."}': 'thread: ',
    '{"message":"Hi","context":[]}': 'context: ',
    '{"message":"Hi","treads":"a"}': 'treads',
    '{"workflow":"nope"}': 'workflow: There is none',
    [JSON.stringify({ message: 'a'.repeat(100_001) })]: 'message: ',
    [tool({ name: 'a b', parameters: { type: 'object' } })]: 'tools.0.name: ',
    [tool({ name: 'a', parameters })]: 'tools.0.parameters: ',
    ['['.repeat(9000) + ']'.repeat(9000)]: 'body: It is nested',
  };

  for (const [body, says] of Object.entries(bodies)) {
    const reply = await send('/runs', { method: 'POST', headers: json, body });

    expect(reply.status, says).toBe(400);
    expect(reply.body.error).toContain(says);
  }
  expect(await get('/runs')).toEqual([]);
});

test('a wrong id or number gets an error in words', async () => {
  const { send, post, start } = await serve();
  const id = await start({ message: 'Hi' });
  const headers = { 'last-event-id': 'last' };

  expect((await send('/runs/nope/events')).status).toBe(404);
  expect((await send('/traces/nope')).status).toBe(404);
  expect((await send(`/runs/${id}/sent/1`)).status).toBe(404);
  expect((await send(`/runs/${id}/events`, { headers })).status).toBe(400);
  expect((await post(`/runs/${id}/approve`, {})).body.error).toMatch(/^id: /);

  const unanswered = await post(`/runs/${id}/answer`, { id: 'a' });
  expect(unanswered.body.error).toMatch(/^answer: /);
});

test('it will not be reachable from elsewhere without a good token', async () => {
  const starting = (options) => startServer(engineWith(), options);

  for (const host of ['0.0.0.0', '::', '']) {
    await expect(starting({ host })).rejects.toThrow('needs a token');
  }
  await expect(starting({ hosts: ['a.test'] })).rejects.toThrow('a token');
  await expect(starting({ token: 'short' })).rejects.toThrow('20 or more');
});

test('a port that is taken or misspelled is reported in words', async () => {
  const { url } = await serve();
  const serving = (port) => serveCommand(['--port', port], engineWith());

  await expect(serving(new URL(url).port)).rejects.toThrow('Check --port');
  await expect(serving('80a')).rejects.toThrow('--port must be a number');
});
