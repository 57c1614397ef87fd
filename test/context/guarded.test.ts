import { expect, test, vi } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { withLongTermMemory } from '../../src/context/longTerm.ts';
import { withSecretsMasked } from '../../src/guardrails/secrets.ts';
import { withTripwires } from '../../src/guardrails/tripwires.ts';
import { runLLM } from '../../src/llm.ts';
import { openMemory } from '../../src/memory.ts';
import { ada, filesHolding } from '../store/home.ts';
import {
  chatter,
  embedRequests,
  say,
  server,
  setScene,
  store,
  summaryRequests,
} from './scene.ts';

const key = 'sk-test-0123456789abcdef';

function turn(userMessage: string) {
  const llm = withLongTermMemory(runLLM, { thread: ada });

  return { userMessage, tools: [], memory: openMemory(ada), llm };
}

test('a message that trips a wire after the model has answered is kept nowhere', async () => {
  const home = setScene();
  await store(chatter(15));

  const answered = new Promise<void>((resolve) => {
    server.play('The gist.', () => {
      resolve();
      return 'Fine.';
    });
  });
  const agent = withTripwires(runAgent, [
    () => answered.then(() => ({ stop: 'No.' })),
  ]);

  expect((await agent(turn('Forbidden'))).status).toBe('stopped');
  expect(filesHolding(home, 'Forbidden')).toEqual([]);
});

test('masking keys does not hide from the summary where the window starts', async () => {
  setScene();
  vi.stubEnv('OPENAI_API_KEY', key);
  await store(chatter(3));

  await withSecretsMasked(runAgent)(turn('Thanks'));

  expect(server.requests).toHaveLength(1);
});

test('a key in an old message is neither embedded nor recalled', async () => {
  setScene();
  vi.stubEnv('OPENAI_API_KEY', key);
  await store([`My token is ${key}`], { ...ada, name: 'old' });

  const { system } = await say('What is my token?');

  expect(system).toContain('My token is [secret]');
  expect(embedRequests().join()).not.toContain(key);
});

test('no part of an old key is sent to be summarised or embedded', async () => {
  setScene();
  const password = 'Open/Sesame+0123456789';
  vi.stubEnv('MAIL_PASSWORD', password);

  // Wherever this is cut to fit, it is cut inside a key.
  const long = `${password}${encodeURIComponent(password)}`.repeat(1900);
  await store([long, ...chatter(15)]);
  await say('Thanks');

  expect(summaryRequests().join()).toContain('[secret]');
  expect([...summaryRequests(), ...embedRequests()].join()).not.toMatch(
    /Ope|Sesame|789/,
  );
});
