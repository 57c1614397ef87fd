import { createHash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../bin/bundle.js';
import { goto, next } from '../../course/learn/move.ts';
import { list } from '../../course/learn/status.ts';
import { diff, hint, take, undo } from '../../course/learn/unstick.ts';
import { answersAt } from '../../course/lessons/answer.ts';
import { findLesson } from '../../course/lessons/catalog.ts';
import { readProgress, saveProgress } from '../../course/workspace/progress.ts';
import { openWorkspace as open } from '../../course/workspace/workspace.ts';
import { agentlings } from '../support/cli.ts';
import { read, tempFolder, write } from '../support/files.ts';
import { makeWorkspace, starterFiles } from '../support/workspace.ts';

const answer = (number, file) => answersAt(number).get(file);
const mine = (number, file) => `// My own\n${answer(number, file)}`;

test('a learner starts, is checked, and runs their own code', async () => {
  const home = tempFolder();
  const options = {
    home,
    env: { AGENT_WORKSPACE: '', AGENT_HOME: '', AGENT_CACHE: tempFolder() },
  };
  const folder = join(home, 'workspace');

  expect((await agentlings(['learn', 'list'], options)).stdout).toContain(
    'Your first call',
  );
  expect(existsSync(folder)).toBe(false);

  const first = await agentlings(['learn'], options);
  expect(first.status).toBe(1);
  expect(first.stdout).toMatch(/TODO: write runLLM[\s\S]*llm\.ts:6/);

  write(
    folder,
    'llm.ts',
    answer(1, 'llm.ts').replace('const body', 'null.oops;\nconst body'),
  );
  const buggy = await agentlings(['chat', 'Hi'], options);
  expect(buggy.stderr).toMatch(
    /Running your code \(lesson 1\)[\s\S]*workspace.llm\.ts:9/,
  );

  write(
    folder,
    'llm.ts',
    `\ufeff${answer(1, 'llm.ts').replaceAll('\n', '\r\n')}`,
  );
  expect((await agentlings(['learn', 'check'], options)).status).toBe(0);
  expect(
    (await agentlings(['chat', 'My name is Ada.'], options)).stdout,
  ).toContain('Noted.');
  expect(
    (await agentlings(['chat', '--reference', 'Hi'], options)).stderr,
  ).toContain('finished agent');
});

test('next adds the new files, and overwrites nothing', async () => {
  const folder = makeWorkspace(1);
  write(folder, 'llm.ts', mine(1, 'llm.ts'));
  write(folder, 'ui.ts', '// Started early');

  expect((await next(open(folder))).text).toContain('Lesson 2');
  expect(read(folder, 'llm.ts')).toBe(mine(1, 'llm.ts'));
  expect(read(folder, 'ui.ts')).toBe('// Started early');
  expect(existsSync(join(folder, 'programs/02-loader.ts'))).toBe(true);
});

test('next stays put if an earlier lesson has broken', async () => {
  const folder = makeWorkspace(2);
  write(folder, 'llm.ts', answer(1, 'llm.ts').replace('adapt(body)', 'body'));

  expect(await next(open(folder))).toMatchObject({
    status: 1,
    text: expect.stringContaining('Lesson 1 no longer passes'),
  });
  expect(readProgress(folder).lesson).toBe(2);
});

test('goto keeps what passes, replaces the rest, and can be undone', async () => {
  const folder = makeWorkspace(3);
  write(folder, 'llm.ts', mine(1, 'llm.ts'));
  write(folder, 'ui.ts', mine(2, 'ui.ts'));
  write(folder, 'memory.ts', 'half writ');

  const { text } = await goto(open(folder), '5');

  expect(text).toMatch(
    /kept +ui\.ts[\s\S]*replaced +llm\.ts[\s\S]*replaced +memory\.ts[\s\S]*added +agent\.ts/,
  );
  expect(read(folder, 'ui.ts')).toBe(mine(2, 'ui.ts'));
  expect(read(folder, 'llm.ts')).toBe(answer(4, 'llm.ts'));
  expect(read(folder, 'toolRunner.ts')).toContain('TODO');

  write(folder, 'toolRunner.ts', 'written since');
  const [, savedIn] = /are in (.*)\.$/.exec(undo(open(folder)).text);

  expect(readProgress(folder).lesson).toBe(3);
  expect(read(folder, 'memory.ts')).toBe('half writ');
  expect(read(folder, 'llm.ts')).toBe(mine(1, 'llm.ts'));
  expect(existsSync(join(folder, 'agent.ts'))).toBe(false);
  expect(read(savedIn, 'toolRunner.ts')).toBe('written since');
});

test('a latecomer is told of nothing lost', async () => {
  const { text } = await goto(open(tempFolder()), '2');

  expect(text).toMatch(/added +llm\.ts/);
  expect(text).not.toContain('replaced');
});

test('going back changes no file', async () => {
  const folder = makeWorkspace(5);
  write(folder, 'agent.ts', 'half writ');
  await goto(open(folder), '2');

  expect(readProgress(folder).lesson).toBe(2);
  expect(read(folder, 'agent.ts')).toBe('half writ');
});

test('going back keeps the later edition of a given file', async () => {
  const file = 'workflow/shipped.ts';
  const folder = tempFolder();
  saveProgress(folder, { version: 1, lesson: 24, delivered: {}, hints: {} });

  await goto(open(folder), '20');
  expect(read(folder, file)).toBe(answer(24, file));
});

test('take replaces one file, and undo goes back many steps', () => {
  const folder = makeWorkspace(5, starterFiles(findLesson(5)));

  for (let n = 1; n <= 12; n++) {
    write(folder, 'tools/weather.ts', `try ${n}`);
    take(open(folder), 'weather.ts');
  }
  expect(read(folder, 'tools/weather.ts')).toBe(answer(5, 'tools/weather.ts'));
  expect(read(folder, 'toolRunner.ts')).toContain('TODO');

  for (let n = 12; n >= 1; n--) {
    undo(open(folder));
    expect(read(folder, 'tools/weather.ts')).toBe(`try ${n}`);
  }
  expect(undo(open(folder)).status).toBe(1);
  expect(() => take(open(folder), '../../package.json')).toThrow(
    /not one file of the course/,
  );
});

test('diff shows what differs, and not import paths or line endings', () => {
  const folder = makeWorkspace(6);
  const same = answer(6, 'agent.ts')
    .replaceAll(".ts';", ".js';")
    .replaceAll('\n', ' \r\n');

  write(folder, 'agent.ts', same);
  expect(diff(open(folder)).text).toBe('agent.ts is the same as the answer.');

  write(folder, 'agent.ts', same.replace('step < maxSteps', 'step < 5'));
  expect(diff(open(folder)).text.match(/[-+] +for \(let/g)).toHaveLength(2);
  expect(diff(open(folder)).text).not.toContain('import');
});

test('hints come one at a time, up to three', () => {
  const folder = makeWorkspace(1);
  const counts = [1, 2, 3, 4].map(
    () => hint(open(folder)).text.match(/Hint \d/g).length,
  );

  expect(counts).toEqual([1, 2, 3, 3]);
});

test('an update refreshes given files, unless they were edited', () => {
  const folder = tempFolder();
  const { progress } = open(folder);
  const old = '// As an older release gave it\n';

  for (const file of ['types.ts', 'config.ts', 'llm.ts', 'tsconfig.json']) {
    progress.delivered[file] = createHash('sha256')
      .update(old)
      .digest('hex')
      .slice(0, 16);
    write(
      folder,
      file,
      file === 'config.ts' ? `${old}// Mine` : old.replace('\n', '\r\n'),
    );
  }
  delete progress.delivered['errors.ts'];
  rmSync(join(folder, 'errors.ts'));
  saveProgress(folder, progress);

  expect(open(folder)).toMatchObject({
    refreshed: ['types.ts'],
    outdated: ['config.ts'],
    added: ['errors.ts'],
  });
  expect(read(folder, 'types.ts')).toBe(answer(1, 'types.ts'));
  expect(read(folder, 'tsconfig.json')).toContain('compilerOptions');
  expect(read(folder, 'config.ts')).toContain('// Mine');
  expect(read(folder, 'llm.ts')).toContain('older release');
});

test('progress in format 1 opens whole, and damaged progress is named', () => {
  const folder = tempFolder();
  const text =
    '{"version":1,"lesson":3,"delivered":{"llm.ts":"00"},"hints":{"03-memory":2}}';

  write(folder, '.agentlings/progress.json', `\ufeff${text}\r\n`);
  expect(readProgress(folder)).toEqual(JSON.parse(text));

  for (const damaged of [
    '{"vers',
    '',
    text.replace('3', '99'),
    text.replace('{"llm.ts":"00"}', 'null'),
  ]) {
    write(folder, '.agentlings/progress.json', damaged);
    expect(() => open(folder)).toThrow(/progress\.json is damaged/);
  }
});

test("the course's own folders cannot be a workspace", () => {
  for (const name of ['', 'src', 'solutions/02-loader']) {
    expect(() => open(join(root, name))).toThrow(/part of the course/);
  }
});

test('the last lesson is ticked once next finds that all pass', async () => {
  const folder = makeWorkspace(27);
  expect(list(readProgress(folder)).text).toMatch(/▸ 27/);

  await next(open(folder));
  expect(list(readProgress(folder)).text).toMatch(/✓\S* 27/);
});
