import { expect, test, vi } from 'vitest';
import { assistant } from '../../src/assistant.ts';
import { openMemory } from '../../src/memory.ts';
import { setUp } from '../support/server.ts';
import { lastTrace } from '../tracing/scene.ts';

test('nothing is embedded until there is something to recall', async () => {
  const { server } = await setUp();
  server.always('Noted.');

  const say = (name, userMessage) => {
    const thread = { user: 'me', name };
    return assistant.respond({
      userMessage,
      thread,
      memory: openMemory(thread),
    });
  };

  await say('main', 'The spare key is under the heron.');
  await say('main', 'Thanks');
  expect(server.others).toEqual([]);

  await say('other', 'Where is the spare key?');
  expect(server.requests[2].body.messages[0].content).toContain('heron');
});

test.each([
  ['', true],
  ['OFF', false],
])(
  'with the embedding model "%s", recall has a span: %s',
  async (model, has) => {
    const { server } = await setUp();
    server.always('Noted.');
    vi.stubEnv('AGENT_EMBEDDING_MODEL', model);

    const thread = { user: 'me', name: 'main' };
    await assistant.respond({
      userMessage: 'Hi',
      thread,
      memory: openMemory(),
    });

    const names = (await lastTrace()).map(({ name }) => name);
    expect(names).toContain('invoke_agent assistant');
    expect(names.includes('retrieval recall')).toBe(has);
  },
);
