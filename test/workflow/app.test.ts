import { format } from 'node:util';
import { expect, test, vi } from 'vitest';
import * as z from 'zod';
import { reportError } from '../../src/apps/command.ts';
import { traceCommand } from '../../src/apps/trace/command.ts';
import { statusOf } from '../../src/apps/trace/waterfall.ts';
import { workflowCommand } from '../../src/apps/workflow/command.ts';
import { workflows } from '../../src/workflow/shipped.ts';
import { filesHolding } from '../store/home.ts';
import { lastTrace, tracing } from '../tracing/scene.ts';
import { does, flowOf, setScene } from './scene.ts';

const server = await setScene();

let act = () => undefined;
const job = flowOf(
  (start) => start.next(does('act', () => act())).next(does('end')),
  {
    input: z.object({}),
  },
);

const cli = (...args) => capture(args, workflowCommand);

async function capture(args, command) {
  const printed = { log: '', error: '' };
  const spies = Object.keys(printed).map((name) =>
    vi.spyOn(console, name).mockImplementation((...words) => {
      printed[name] += `${format(...words)}\n`;
    }),
  );

  const status = await command(args, [...workflows, job]).catch(reportError);
  for (const spy of spies) spy.mockRestore();

  const json =
    args.includes('--json') && printed.log && JSON.parse(printed.log);
  return { status, stdout: printed.log, stderr: printed.error, json };
}

test('run shows each step on stderr, and only the output on stdout', async () => {
  const { status, stdout, stderr } = await cli(
    'run',
    'activities',
    '{"city":"Bergen"}',
  );

  expect(status).toBe(0);
  expect(JSON.parse(stdout).place).toBe('Bergen, Norway');
  expect(stderr).toMatch(/plan_outdoor running.*plan_indoor done/s);
});

test('a run waits, is listed, outlasts bad answers, and resumes once', async () => {
  const first = await cli('run', 'holiday', '{"wish":"snow"}', '--json');
  const { runId } = first.json;
  expect(first).toMatchObject({
    status: 3,
    json: { status: 'paused', output: null },
  });
  expect(first.stderr).toContain(`resume ${runId} '{"choice": ...}'`);
  expect((await cli('list')).stdout).toContain(`${runId} holiday paused`);

  expect((await cli('resume', runId, '{"choice":9}')).status).toBe(3);
  expect((await cli('resume', runId, '{choice')).status).toBe(2);
  expect((await cli('resume', runId, '--approve')).status).toBe(2);

  const done = await cli('resume', runId, '{"choice":2}', '--json');
  expect(done).toMatchObject({
    status: 0,
    json: { runId, status: 'done', output: { place: 'Moscow' } },
  });
  expect(done.stderr).toContain('suggest_places remembered');

  const again = await cli('resume', runId, '{"choice":1}');
  expect(again).toMatchObject({ status: 1, stdout: '' });
  expect(again.stderr).toContain('already done');
  expect(server.requests).toHaveLength(2);
  expect((await cli('list', '--json')).json.runs).toEqual([]);
});

test('a place can be chosen by its bare name, as the question says', async () => {
  const { runId } = (await cli('run', 'holiday', '{"wish":"snow"}', '--json'))
    .json;

  expect((await cli('resume', runId, "'{choice:2}'")).status).toBe(2);
  expect((await cli('resume', runId, 'Atlantis')).status).toBe(3);
  expect((await cli('resume', runId, 'moscow')).stdout).toContain('"Moscow"');
});

test('a failed run exits with 1, and goes on when resumed with no answer', async () => {
  act = () => Promise.reject(new Error('No \x1b[2Jluck.'));
  const { status, json, stderr } = await cli('run', 'job', '--json');
  expect([status, json.status]).toEqual([1, 'failed']);
  expect(stderr).toContain('Step act failed: No luck.');
  expect(stderr).not.toContain('    at ');

  act = () => 1;
  expect((await cli('resume', json.runId, '1')).stderr).toContain(
    'not waiting',
  );
  expect(await cli('resume', json.runId)).toMatchObject({
    status: 0,
    stdout: '1\n',
  });
});

test('a bug in a step keeps its stack', async () => {
  act = () => undefined.length;

  expect((await cli('run', 'job')).stderr).toContain('app.test.ts');
});

test('Ctrl-C exits with 130', async () => {
  act = () => void process.listeners('SIGINT').at(-1)();

  expect((await cli('run', 'job')).status).toBe(130);
});

test.each([
  [['run', 'nothing', '{}'], 'Workflows: activities, holiday'],
  [['run', 'activities', '{city:Oslo}'], 'not JSON'],
  [['run', 'activities', '{"town":"Oslo"}'], 'at city'],
  [['run', 'activities', '{"city":', '"Oslo"}'], 'in quotes'],
  [['run', 'job', '--id', 'a/b'], 'An id is'],
  [['run', 'job', '--approve'], '--approve goes only with resume'],
  [['list', '--id', 'a'], '--id goes only with run'],
  [['dance'], 'Give one of'],
  [['list', '--loud'], '--loud'],
])('%j is wrong usage, and starts no run', async (args, advice) => {
  const { status, stderr } = await cli(...args);

  expect(status).toBe(2);
  expect(stderr).toContain(advice);
  expect((await cli('list', '--json')).json.runs).toEqual([]);
});

test('graph draws a tree, Mermaid or JSON', async () => {
  expect((await cli('graph', 'holiday')).stdout).toContain(
    '├─ choose_place (ask)',
  );
  expect((await cli('graph', 'holiday', '--mermaid')).stdout).toMatch(
    /^flowchart TD/,
  );
  expect((await cli('graph', 'holiday', '--json')).json.children).toHaveLength(
    4,
  );
});

test('declined and cancelled runs leave the list, and a cancelled one stays ended', async () => {
  for (const id of ['a', 'b', 'c'])
    await cli('run', 'holiday', '{"wish":"snow"}', '--id', id);

  await cli('resume', 'a', '--deny');
  expect((await cli('cancel', 'b')).status).toBe(0);

  expect((await cli('list', '--json')).json.runs).toMatchObject([
    { runId: 'c' },
  ]);
  expect((await cli('resume', 'b')).stderr).toContain('was cancelled');
  expect((await cli('cancel', 'd')).stderr).toContain('no run d');
});

test('a key in an input, an answer or an id is not stored', async () => {
  const { home } = await tracing();
  const key = 'sk-Made0Up0For0This';
  vi.stubEnv('SOME_API_KEY', key);

  await cli('run', 'holiday', `{"wish":"snow ${key}"}`, '--id', 'a');
  expect((await cli('resume', 'a', `{"choice":"${key}"}`)).status).toBe(3);
  expect((await cli('run', 'job', '--id', key)).status).toBe(2);

  expect(filesHolding(home, 'snow [secret]')).not.toEqual([]);
  expect(filesHolding(home, key)).toEqual([]);
});

test('a trace tells a pause, a stop and a failure apart', async () => {
  await tracing();
  async function traced(...args) {
    await cli(...args);
    return statusOf((await lastTrace()).find((span) => !span.parentId));
  }

  expect(await traced('run', 'holiday', '{"wish":"snow"}', '--id', 'a')).toBe(
    'paused',
  );
  expect(await traced('resume', 'a', '--deny')).toBe('stopped');

  act = () => void process.listeners('SIGINT').at(-1)();
  expect(await traced('run', 'job')).toBe('stopped');

  act = () => Promise.reject(new Error('No luck.'));
  expect(await traced('run', 'job')).toBe('failed: AgentError');
});

test('npm run trace names the run, and says why it shows no content', async () => {
  await tracing();
  await cli('run', 'holiday', '{"wish":"snow"}', '--id', 'trip');

  const list = await capture([], traceCommand);
  const content = await capture(['last', '--content'], traceCommand);

  expect(list.stdout).toContain('invoke_workflow holiday trip');
  expect(content.stderr).toContain('no content');
});
