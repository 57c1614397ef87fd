import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { containsText, matches } from '../../src/evals/matches.ts';
import { runEval } from '../../src/evals/run.ts';
import { fitsSchema } from '../../src/evals/score.ts';
import { runLLM } from '../../src/llm.ts';
import { clock, serve } from '../providers/serve.ts';

const server = await serve();
const options = { judge: runLLM, repeats: 1, concurrency: 1 };
const subject = { name: 'practice', llm: runLLM, tools: [clock] };

test.each([
  [{ city: 'Oslo' }, { city: ' oslo', days: 2 }, true],
  [{ city: 'Oslo' }, { city: 'Oslo, Norway' }, false],
  [{ city: { contains: 'Oslo' } }, { city: 'Oslo, Norway' }, true],
  [{ zone: null }, {}, true],
  [{ zone: null }, { zone: 'UTC' }, false],
  [{ days: 2 }, { days: '2' }, false],
  [{ to: ['a'] }, { to: ['a', 'b'] }, false],
  [{}, '{"cut off', false],
])('%j against %j is %s', (expected, actual, result) => {
  expect(matches(expected, actual)).toBe(result);
});

test('any value matches itself, and any text holds itself', async () => {
  const seeded = { seed: 1, numRuns: 200 };

  await fc.assert(
    fc.property(fc.jsonValue(), (value) => matches(value, value)),
    seeded,
  );
  await fc.assert(
    fc.property(fc.string(), (text) => containsText(text, text)),
    seeded,
  );
});

test('a number is not found inside another number', () => {
  const texts = ['It is 17.', '17°C', '170', '3.17', '17.5', '2017'];

  expect(texts.filter((text) => containsText(text, '17'))).toEqual(
    texts.slice(0, 2),
  );
  expect(containsText('at 09:15', '9:15')).toBe(true);
});

test('an answer must be JSON that fits the schema', async () => {
  const properties = { n: { type: 'number' } };
  const schema = { type: 'object', properties, required: ['n'] };
  const passes = async (answer) => (await fitsSchema(schema, answer)).pass;

  expect(await passes('```json\n{"n": 1}\n```')).toBe(true);
  expect(await passes('{"n": "one"}')).toBe(false);
  expect(await passes('{}')).toBe(false);
  expect(await passes('One.')).toBe(false);
});

test("no tool is run, and the model gets the case's result", async () => {
  let runs = 0;
  const tools = [{ ...clock, run: () => runs++ }];
  const each = { id: 'a', input: 'Time?', contains: ['dusk'] };

  const [trial] = await runEval(
    [{ ...each, input: 'Check the clock', results: { clock: 'dusk' } }],
    { ...subject, tools },
    options,
  );

  expect(trial.outcome).toBe('pass');
  expect(runs).toBe(0);
});

test('a judge that gives no verdict is an error, not a failure', async () => {
  server.play('Hello.', 'Looks fine to me.', 'Really fine.');
  const each = { id: 'a', input: 'Hi', judge: 'It is polite.' };

  expect(await runEval([each], subject, options)).toMatchObject([
    { outcome: 'error', error: expect.stringContaining('The judge failed') },
  ]);
});

test('no more trials run at once than the limit', async () => {
  let running = 0;
  let most = 0;

  async function llm(request) {
    most = Math.max(most, ++running);
    return runLLM(request).finally(() => running--);
  }
  const trials = await runEval(
    [{ id: 'a', input: 'Hi', calls: [] }],
    { ...subject, llm },
    { ...options, repeats: 9, concurrency: 3 },
  );

  expect(most).toBe(3);
  expect(trials.map((trial) => trial.repeat).join('')).toBe('123456789');
});
