// AGENT_TIMEOUT limits a silence, and not the whole of a reply.
import { globalAgent } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { serveBy } from './serveBy.ts';
import { plain, whole } from './streamFixtures.ts';

const begin = (response) =>
  response.writeHead(200, { 'content-type': 'application/json' }).write('\n');

test('a plain reply may take longer, while blank lines keep it alive', async () => {
  await serveBy(async (response) => {
    begin(response);
    for (let line = 0; line < 30; line++) {
      await sleep(50);
      response.write('\n');
    }
    response.end(JSON.stringify(whole({ content: 'At last' }).body));
  }, '1');

  expect((await plain()).message.content).toBe('At last');
});

test("Node's own limit on an idle connection does not cut a call short", async () => {
  const { timeout } = globalAgent.options;
  globalAgent.options.timeout = 100;
  onTestFinished(() => {
    globalAgent.options.timeout = timeout;
  });

  await serveBy(async (response) => {
    await sleep(200);
    begin(response);
    await sleep(200);
    response.end(JSON.stringify(whole({ content: 'At last' }).body));
  }, '100');

  // The second call has the first one's connection.
  expect((await plain()).message.content).toBe('At last');
  expect((await plain()).message.content).toBe('At last');
});

test("nor does a server's own limit on one", async () => {
  // From this header Node allows one second, unless a call's limit differs from
  // its default of five.
  const waits = [0, 1200];
  await serveBy(async (response) => {
    await sleep(waits.shift());
    response.writeHead(200, { 'keep-alive': 'timeout=2' });
    response.end(JSON.stringify(whole({ content: 'At last' }).body));
  }, '5');

  await plain();
  await sleep(20);
  expect((await plain()).message.content).toBe('At last');
});

test('a server that sends no headers is given up on', async () => {
  await serveBy(() => undefined, '0.05');

  await expect(plain()).rejects.toMatchObject({
    kind: 'timeout',
    message: expect.stringContaining('no answer in 0.05 seconds'),
  });
});

test('a stop ends a plain reply that has begun', async () => {
  const controller = new AbortController();
  const { promise: closed, resolve } = Promise.withResolvers();
  await serveBy(async (response) => {
    begin(response.on('close', resolve));
    await sleep(50);
    controller.abort();
  }, '100');

  await expect(plain({ signal: controller.signal })).rejects.toThrow(/abort/i);
  await closed;
});
