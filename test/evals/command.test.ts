import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { noCredit } from '../../course/practice/faults.ts';
import { evalCommand } from '../../src/apps/eval/command.ts';
import { serve } from '../providers/serve.ts';
import { newHome } from '../store/home.ts';

const server = await serve();
let home: string;

beforeEach(() => {
  home = newHome();
});
afterEach(() => vi.restoreAllMocks());

async function evaluate(...args) {
  const [out, err] = ['log', 'error'].map((name) =>
    vi
      .spyOn(console, name)
      .mockImplementation(() => {})
      .mockClear(),
  );
  const status = await evalCommand(['--concurrency', '1', ...args]);
  const text = (spy) => stripVTControlCharacters(spy.mock.calls.join('\n'));

  return { status, stdout: text(out), stderr: text(err) };
}

function dataSet(...cases) {
  const path = join(home, 'cases.jsonl');
  writeFileSync(path, cases.map((each) => JSON.stringify(each)).join('\n'));

  return path;
}

const saysYes = (id) => ({ id, input: 'Well?', contains: ['yes'] });

test('the shipped set runs, labelled, and no real tool is touched', async () => {
  vi.stubEnv('AGENT_WEATHER_URL', server.baseURL);
  vi.stubEnv('AGENT_NEWS_URL', server.baseURL);
  const { status, stdout } = await evaluate();

  const [, passed, total] =
    /practice \(not a real model\) +(\d+)\/(\d+)/.exec(stdout) ?? [];
  expect(Number(total)).toBeGreaterThanOrEqual(40);
  expect(Number(passed)).toBeGreaterThan(20);
  expect(stdout).toContain('cannot judge');
  expect(stdout).not.toContain('not tested');
  expect(status).toBe(0);

  expect(stdout).not.toContain('write-plain');
  expect(existsSync(join(home, 'notes'))).toBe(false);
  expect(existsSync(join(home, 'db.json'))).toBe(false);
  expect(server.others).toEqual([]);
});

test.each([
  ['empty', { text: '' }],
  ['cut off', { text: 'yes, and', finish: 'length' }],
  ['a call as text', '{"name":"get_time","arguments":{}}'],
])('a reply that is %s counts against the model', async (_, step) => {
  server.play('Hello', step);
  const path = dataSet(
    ...['a', 'b'].map((id) => ({ id, input: 'Hi', calls: [] })),
  );
  const { stdout } = await evaluate(path);

  expect(stdout).toContain('✗ b: practice ');
  expect(stdout).toMatch(/1\/2 \(50%\) +0 /);
});

test("a page that is not JSON is the provider's error, and no forfeit", async () => {
  server.always({ status: 200, body: '<html>Sign in</html>' });

  expect((await evaluate(dataSet(saysYes('a')))).stdout).toContain('! a: ');
  expect((await evaluate('connect4')).stdout).toContain('No winner: error');
});

test('no kind of practice model passes for a real one', async () => {
  const model = ['--model', 'practice/busy'];
  server.play('yes');
  const { stdout } = await evaluate(dataSet(saysYes('a')), ...model);

  expect(stdout).toContain('practice/busy (not a real model)');
});

test('a provider error is counted apart from a wrong answer', async () => {
  server.play('yes', 'no', noCredit);
  const { stdout } = await evaluate(dataSet(...['a', 'b', 'c'].map(saysYes)));

  expect(stdout).toContain('✗ b: expected "yes" in: no');
  expect(stdout).toMatch(/! c: .*credit/);
  expect(stdout).toMatch(/1\/2 \(50%\) +1 /);
});

test('a run in which nothing could be scored fails', async () => {
  server.always(noCredit);

  expect((await evaluate(dataSet(saysYes('a')))).status).toBe(1);
});

test('repeats show the spread, and name the unsteady cases', async () => {
  server.play('yes', 'yes', 'yes', 'no');
  const path = dataSet(saysYes('a'), saysYes('b'));
  const { stdout } = await evaluate(path, '--repeats', '2');

  expect(stdout).toContain('By repeat: 100%, 50%');
  expect(stdout).toContain('Both passed and failed: b');
});

test('models are compared, and the judge is not in their cost', async () => {
  vi.stubEnv('OPENAI_BASE_URL', server.baseURL);
  const usage = { prompt_tokens: 1_000_000, completion_tokens: 200_000 };
  const verdict = (pass) => JSON.stringify({ reason: 'Too curt.', pass });
  server.play({ text: 'Hi', usage }, verdict(true), 'Hm', verdict(false));

  const { stdout } = await evaluate(
    dataSet({ id: 'a', input: 'Hi', judge: 'It is polite.' }),
    ...['--model', 'gpt-6-luna', '--model', 'mine', '--judge', 'wise'],
  );

  expect(stdout).toMatch(
    /gpt-6-luna +1\/1 .* 1000000 in, 200000 out +\$0.2000/,
  );
  expect(stdout).toMatch(/mine +0\/1 .* -$/m);
  expect(stdout).toContain('✗ a: Too curt.');
  expect(server.requests.map(({ body }) => body.model)).toEqual([
    ...['gpt-6-luna', 'wise', 'mine', 'wise'],
  ]);
});

test('a regression exits 1 and is named, though the total is level', async () => {
  const path = dataSet(saysYes('a'), saysYes('b'));
  const baseline = join(home, 'baseline.json');
  server.play('yes', 'no', 'yes', 'no', 'no', 'yes', noCredit, 'yes');

  expect((await evaluate(path, '--save', baseline)).status).toBe(0);
  expect((await evaluate(path, '--baseline', baseline)).status).toBe(0);

  const saved = readFileSync(baseline, 'utf8');
  const worse = await evaluate(
    path,
    '--baseline',
    baseline,
    '--save',
    baseline,
  );
  expect(worse.status).toBe(1);
  expect(worse.stderr).toMatch(/^Regressed on .*: a$/);
  expect(readFileSync(baseline, 'utf8')).toBe(saved);

  const unknown = await evaluate(path, '--baseline', baseline);
  expect(unknown.status).toBe(1);
  expect(unknown.stderr).toMatch(/^In the baseline, but .*: a$/);
});

test('a baseline with a hole in it is not saved', async () => {
  const baseline = join(home, 'baseline.json');
  server.play('yes', noCredit);
  const path = dataSet(saysYes('a'), saysYes('b'));

  expect((await evaluate(path, '--save', baseline)).status).toBe(1);
  expect(existsSync(baseline)).toBe(false);
});

test('files and options are checked before any model is asked', async () => {
  const path = dataSet(saysYes('a'));
  const refuses = (args, why) => expect(evaluate(...args)).rejects.toThrow(why);

  await refuses([path, '--save', path], 'is not a baseline');
  await refuses([path, '--save', join(home, 'no', 'b.json')], 'no folder');
  await refuses([path, '--baseline', join(home, 'none')], 'There is no file');
  await refuses([path, '--repeats', '0'], 'whole number');
  await refuses([path, '--model', 'a,b'], 'of its own');
  await refuses(['wording', '--save', 'x'], 'need a data set');

  expect(server.requests).toEqual([]);
});

test('--json holds each trial, and marks the practice model', async () => {
  server.play('yes');
  const { stdout } = await evaluate(dataSet(saysYes('a')), '--json');

  expect(JSON.parse(stdout).models).toMatchObject([
    {
      practice: true,
      cost: null,
      trials: [{ id: 'a', outcome: 'pass', attempt: { answer: 'yes' } }],
    },
  ]);
});

test('the wording experiment tells a clear tool from a vague one', async () => {
  const { stdout } = await evaluate('wording');

  expect(stdout).toContain('practice (not a real model)');
  expect(stdout).toMatch(/get_weather +Get the weather.* 6\/6 +0\/4/);
  expect(stdout).toMatch(/get_data +Gets data\. +0\/6/);
});

test('in Connect 4 the models take turns to start', async () => {
  vi.stubEnv('OPENAI_BASE_URL', server.baseURL);
  server.always(({ model }) => `{"column":"${model === 'left' ? 1 : 7}"}`);

  const { stdout } = await evaluate(
    ...['connect4', '--model', 'left', '--model', 'right'],
  );

  expect(stdout).toContain('Game 2: X is right, O is left');
  expect(stdout).toContain('6. O in 7: blunder (better: 1)');
  expect(stdout).toMatch(/left +1 +7 +1\/2 \(50%\) +14%/);
});

test('a key in a case does not reach the model', async () => {
  vi.stubEnv('MY_TOKEN', 'Secret_0123456789');
  server.play('yes');

  await evaluate(
    dataSet({ ...saysYes('a'), input: 'Is Secret_0123456789 ok?' }),
  );

  expect(server.requests[0].body.messages.at(-1).content).toBe(
    'Is [secret] ok?',
  );
});
