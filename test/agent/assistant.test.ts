import { expect, test } from 'vitest';
import { assistant } from '../../src/assistant.ts';
import { openMemory } from '../../src/memory.ts';
import { setUp } from '../support/server.ts';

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
