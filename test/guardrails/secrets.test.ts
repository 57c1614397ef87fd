import { beforeEach, expect, test, vi } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { limits } from '../../src/config.ts';
import {
  withMaskedRequests,
  withSecretsMasked,
} from '../../src/guardrails/secrets.ts';
import { runLLM } from '../../src/llm.ts';
import { pause } from '../../src/toolResult.ts';
import { act, says, scene, serve } from './scene.ts';

const server = await serve();
const agent = withSecretsMasked(runAgent);

const start = 'made-up-4f9a';
const key = `${start}/"77:c1`;
const padding = 'x'.repeat(limits.resultCharacters - start.length - 2);
beforeEach(() => vi.stubEnv('SHOP_TOKEN', key));

/** Runs a turn, and fails if even the start of the key got anywhere. */
async function runClean({ options, events, ran, saved }, more = {}) {
  const result = await agent({ ...options, userMessage: 'Hi', ...more });
  const all = [result, events, ran, await saved(), server.requests];

  expect(JSON.stringify(all)).not.toContain(start);
  expect(JSON.stringify(all)).toContain('[secret');
  return result;
}

test('a key that the user pastes is masked, and they are told', async () => {
  const turn = scene();
  server.play('Noted.');

  await runClean(turn, { userMessage: `Keep ${key}` });

  expect(turn.events[0]).toMatchObject({ type: 'notice' });
});

test.each([
  ['text', () => key],
  ['an object', () => ({ [key]: [key] })],
  ['a URL', () => new URL(`http://127.0.0.1/?k=${encodeURIComponent(key)}`)],
  ['an error', () => Promise.reject(new Error(`Bad ${key}`))],
  ['text that is cut inside it', () => padding + key.repeat(3)],
  ['an object that is cut inside it', () => [padding + key.repeat(3)]],
  ['a notice', (_, { onEvent }) => onEvent({ type: 'notice', text: key })],
  ['a question', () => pause([{ id: 'q', tool: 'act', args: { key } }])],
])('a key that a tool gives as %s is masked', async (_, run) => {
  server.play(act(), 'Done.');

  await runClean(scene({ run }));
});

test('a key in the answer to a paused tool is masked', async () => {
  const answers = [];
  const turn = scene({
    run: (_, { decisions }) =>
      decisions
        ? answers.push(decisions.q.answer)
        : pause([{ id: 'q', tool: 'act', args: {} }]),
  });
  server.play(act(), 'Done.');

  await agent({ ...turn.options, userMessage: 'Hi' });
  await agent({ ...turn.options, decisions: { q: { answer: key } } });

  expect(answers).toEqual(['[secret]']);
});

const escaped = JSON.stringify({ text: key }).replace('/', '\\/');

test.each([
  ['text', { text: key, pieces: [...key] }],
  ['a refusal', { refusal: `Not ${key}` }],
  ['arguments', act(key)],
  ['escaped arguments', { calls: [{ name: 'act', args: escaped }] }],
])('a key that the model says in %s is masked', async (_, step) => {
  server.play(step, 'Done.');

  await runClean(scene());
});

test('a key in reasoning is masked, also in the copy for the provider', async () => {
  const replay = { provider: 'x', message: { reasoning_content: key } };

  await runClean(scene(), { llm: says(['Hi'], { reasoning: key, replay }) });
});

test('a key in the instructions or an old message is not sent', async () => {
  const { options } = scene();
  await options.memory.addMessages([{ role: 'user', content: key }]);
  server.play('Hello.');

  await agent({ ...options, system: `Use ${key}`, userMessage: 'Hi' });

  const sent = server.requests[0].body.messages.map(({ content }) => content);
  expect(sent).toEqual(['Use [secret]', '[secret]', 'Hi']);
});

test('a key that a wrapper of the model brings back is not sent', async () => {
  const model = withMaskedRequests(runLLM);
  const recalled = { role: 'user', content: `Long ago: ${key}` };
  const llm = (request) =>
    model({ ...request, messages: [...request.messages, recalled] });
  server.play('Hello.');

  await runClean(scene(), { llm });
});

test('a run with no key in it is the same as without the wrapper', async () => {
  const record = async (run) => {
    const { options, events, saved } = scene({ run: () => ({ a: 'b\n' }) });
    server.reset();
    server.play(act('a\\b'), 'Done.');
    const result = await run({ ...options, userMessage: 'Hi' });

    const all = [result, events, await saved(), server.requests[1].body];
    return JSON.stringify(all).replace(/"ticket":"[^"]*"/g, '');
  };

  expect(await record(agent)).toBe(await record(runAgent));
});
