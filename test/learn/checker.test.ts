import { EventEmitter } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runChecks } from '../../course/check/run.ts';
import { answersAt } from '../../course/lessons/answer.ts';
import { findLesson, lessonsUpTo } from '../../course/lessons/catalog.ts';
import { watchForChanges } from '../../course/watch/changes.ts';
import { read, tempFolder, write } from '../support/files.ts';
import { setUp } from '../support/server.ts';
import { makeWorkspace } from '../support/workspace.ts';

async function failureWith(line) {
  const overlay = answersAt(1);
  overlay.set(
    'llm.ts',
    overlay.get('llm.ts').replace('const body', `${line}\nconst body`),
  );

  return (
    await runChecks({ folder: tempFolder(), lessons: [findLesson(1)], overlay })
  ).failure;
}

test.concurrent.each([
  ['while (true) {}', 'hang', /endless loop/, 'llm.ts:5'],
  ['await new Promise(() => {});', 'hang', /never ends/, 'llm.ts:5'],
  ['process.exit(0);', 'exit', /ended the process/, 'llm.ts:5'],
  ['const = 1;', 'build', /Syntax error/, 'llm.ts:9'],
  ["await import('./gone.ts');", 'build', /gone\.ts is missing/, 'llm.ts:9'],
  ["await import('not-installed');", 'build', /No package/, 'llm.ts:9'],
  ['request.nothing.here;', 'error', /TypeError/, 'llm.ts:9'],
  ["Promise.reject(new Error('Stray'));", 'error', /Stray/, 'llm.ts:9'],
])('`%s` gives a plain message', async (line, kind, problem, place) => {
  expect(await failureWith(line)).toMatchObject({
    kind,
    place,
    problem: expect.stringMatching(problem),
  });
});

/** The failure in a workspace on lesson 1 whose llm.ts starts with `lines`. */
async function failureAfter(lines, files = {}) {
  const folder = makeWorkspace(
    1,
    new Map([...answersAt(1), ...Object.entries(files)]),
  );
  write(folder, 'llm.ts', [...lines, read(folder, 'llm.ts')].join('\n'));

  return (await runChecks({ folder, lessons: [findLesson(1)] })).failure;
}

test('a name that a library does not export is given', async () => {
  const failure = await failureAfter([
    "import { strnig } from 'zod';",
    'console.log(strnig);',
  ]);

  expect(failure.problem).toMatch(/zod.*export named 'strnig'/);
});

test('a class is the same from any part of its library', async () => {
  const failure = await failureAfter([
    "import { APIError as Whole } from 'openai';",
    "import { APIError as Part } from 'openai/core/error';",
    "throw new Error('Same: ' + (Whole === Part));",
  ]);

  expect(failure).toMatchObject({
    problem: expect.stringContaining('Same: true'),
    place: 'llm.ts:3',
  });
});

test("a learner's own copy of a library is the one that runs", async () => {
  const failure = await failureAfter(
    ["import { whose } from 'marked';", 'throw new Error(whose);'],
    {
      'node_modules/marked/package.json': '{ "type": "module" }',
      'node_modules/marked/index.js': "export const whose = 'My copy';",
    },
  );

  expect(failure.problem).toContain('My copy');
});

test("a learner's code has about a gigabyte to fill, and no more", async () => {
  const { printed } = await failureAfter([
    "import { getHeapStatistics } from 'node:v8';",
    'process.stdout.write(String(getHeapStatistics().heap_size_limit));',
    'process.exit();',
  ]);

  expect(printed / 2 ** 30).toBeCloseTo(1, 0);
});

test("checks touch neither the learner's data nor their provider", async () => {
  const { server } = await setUp();
  const folder = makeWorkspace(4);
  vi.stubEnv('AGENT_HOME', folder);
  vi.stubEnv('AGENT_DB', join(folder, 'db.json'));
  write(folder, 'db.json', 'mine');
  write(folder, '.env', `AGENT_MODEL=paid\nOPENAI_BASE_URL=${server.baseURL}`);

  const { failure } = await runChecks({ folder, lessons: lessonsUpTo(4) });

  expect(failure).toBeUndefined();
  expect(server.requests).toEqual([]);
  expect(read(folder, 'db.json')).toBe('mine');
  expect(existsSync(join(folder, 'db.json.locks'))).toBe(false);
});

test('an address typed into the code is not reached', async () => {
  const { server } = await setUp();
  const failure = await failureWith(
    `await fetch('${server.baseURL.replace('127.0.0.1', 'localhost')}/models');`,
  );

  expect(failure.problem).toContain('off limits');
  expect(server.others).toEqual([]);
});

test('changes are noticed where file events never arrive', async () => {
  const folder = tempFolder();
  const onChange = vi.fn();
  const deaf = () => Object.assign(new EventEmitter(), { close() {} });
  onTestFinished(watchForChanges(folder, onChange, deaf));

  const edits = [
    () => write(folder, 'tools/new.ts', 'one'),
    () => write(folder, 'tools/new.ts', 'three'),
    () => rmSync(join(folder, 'tools'), { recursive: true }),
  ];
  for (const [index, edit] of edits.entries()) {
    edit();
    await expect
      .poll(() => onChange.mock.calls.length, { timeout: 30_000 })
      .toBe(index + 1);
  }
});
