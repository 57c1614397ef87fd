import { expect, test } from 'vitest';
import { wrongKey } from '../../course/practice/faults.ts';
import { runAgent } from '../../src/agent.ts';
import { withTripwires } from '../../src/guardrails/tripwires.ts';
import { runLLM } from '../../src/llm.ts';
import { act, later, says, scene, serve } from './scene.ts';

const server = await serve();
const userMessage = 'Hi';
const settle = () => new Promise((resolve) => setImmediate(resolve));

/** The real model, and a promise that it has answered. */
function watched() {
  const { promise: answered, resolve } = later();

  return { answered, llm: (request) => runLLM(request).finally(resolve) };
}

test('the checks and the model all run at once', async () => {
  const { options } = scene();
  const [first, second, asked] = [later(), later(), later()];
  const all = Promise.all([first.promise, second.promise, asked.promise]);
  const meet = (own, answer) => () => {
    own.resolve();
    return all.then(() => answer);
  };
  server.play(meet(asked, 'Hello.'));

  const agent = withTripwires(runAgent, [meet(first), meet(second)]);

  expect((await agent({ ...options, userMessage })).text).toBe('Hello.');
});

test('held text is shown in order at the verdict, and the rest streams', async () => {
  const { options, shown } = scene();
  const verdict = later();
  const seen = [];

  async function llm(request) {
    request.onText('a');
    request.onText('b');
    seen.push(shown());
    verdict.resolve();
    await settle();
    request.onText('c');
    seen.push(shown());

    return says(['abc'])({});
  }
  const agent = withTripwires(runAgent, [() => verdict.promise]);
  await agent({ ...options, llm, userMessage });

  expect(seen).toEqual([[], ['a', 'b', 'c']]);
});

test.each([
  ['trips', () => ({ stop: 'No.' }), 'No.'],
  ['fails', () => Promise.reject(new Error('down')), 'A guard failed: down'],
])(
  'a slow check that %s leaves no trace of a fast reply',
  async (_, end, reason) => {
    const { options, events, ran, saved } = scene();
    const { llm, answered } = watched();
    server.play({ text: 'On it.', ...act() });

    const agent = withTripwires(runAgent, [
      () => answered.then(settle).then(end),
    ]);
    const result = await agent({ ...options, llm, userMessage });

    expect(result).toEqual({ status: 'stopped', reason });
    expect([events, ran, await saved()]).toEqual([[], [], []]);
  },
);

test('an agent that brings its own model is held back all the same', async () => {
  const { options, events, ran, saved } = scene();
  const { llm, answered } = watched();
  server.play({ text: 'On it.', ...act() });

  await withTripwires(
    (turn) => runAgent({ ...turn, llm }),
    [() => answered.then(settle).then(() => ({ stop: 'No.' }))],
  )({ ...options, userMessage });

  expect([events, ran, await saved()]).toEqual([[], [], []]);
});

test('a trip aborts the request and the other checks, and frees the thread', async () => {
  const { options } = scene();
  const asked = later();
  const signals = [];
  server.play(() => {
    asked.resolve();
    return { hang: true };
  }, 'Hello.');

  const result = await withTripwires(runAgent, [
    (_, { signal }) => {
      signals.push(signal);
      return new Promise(() => {});
    },
    () => asked.promise.then(() => ({ stop: 'No.' })),
  ])({ ...options, userMessage });

  expect(result).toEqual({ status: 'stopped', reason: 'No.' });
  expect(signals[0].aborted).toBe(true);
  expect((await runAgent({ ...options, userMessage })).text).toBe('Hello.');
});

test("the model's own failure is still an error, with a check unfinished", async () => {
  server.play(wrongKey);
  const agent = withTripwires(runAgent, [() => new Promise(() => {})]);

  await expect(agent({ ...scene().options, userMessage })).rejects.toThrow(
    /key/i,
  );
});
