import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { eject } from '../../course/learn/eject.ts';
import { findLesson, lessons } from '../../course/lessons/catalog.ts';
import { packagesFolder } from '../../course/workspace/project.ts';
import { openWorkspace } from '../../course/workspace/workspace.ts';
import { read, tempFolder, write } from '../support/files.ts';
import { makeWorkspace, starterFiles } from '../support/workspace.ts';

/** As `npm install` would, but offline: only what is declared can be found. */
function install(project) {
  const { dependencies, devDependencies } = JSON.parse(
    read(project, 'package.json'),
  );

  for (const name of Object.keys({ ...dependencies, ...devDependencies })) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(packagesFolder, name), link, 'junction');
  }
}

test('the finished agent ejects, type-checks and runs on its own', async () => {
  const folder = makeWorkspace(lessons.at(-1).number);
  const project = join(tempFolder(), 'my agent');
  write(folder, 'tools/mine.ts', 'export const mine = 1;');
  write(folder, '.env', 'OPENAI_API_KEY=private');
  write(folder, 'db.json', '{"messages":[]}');

  await eject(openWorkspace(folder), project);
  install(project);

  const node = (...args) =>
    spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
  const [, ...start] = JSON.parse(
    read(project, 'package.json'),
  ).scripts.start.split(' ');

  expect(node('node_modules/typescript/bin/tsc')).toMatchObject({
    stdout: '',
    status: 0,
  });
  expect(node(...start, 'Weather in Oslo?').stdout).toContain('Oslo, Norway');

  expect(read(project, 'src/tools/mine.ts')).toContain('mine');
  expect(
    ['src/.env', '.env', 'src/db.json'].filter((file) =>
      existsSync(join(project, file)),
    ),
  ).toEqual([]);

  // The keys in both the project's and the data folder's .env are masked.
  vi.stubEnv('AGENT_HOME', join(project, 'data'));
  write(project, '.env', 'ONE_TOKEN=Secret_in_root');
  write(project, 'data/.env', 'TWO_TOKEN=Secret_in_data');
  node(...start, 'Keys: Secret_in_root Secret_in_data');

  expect(read(project, 'data/db.json')).toContain('Keys: [secret] [secret]');
});

test.each([
  [7, 'src/programs/06-agent-loop.ts'],
  [23, 'src/index.ts'],
])('in the middle of lesson %i, it starts %s', async (number, entry) => {
  const project = tempFolder();
  const folder = makeWorkspace(number, starterFiles(findLesson(number)));
  await eject(openWorkspace(folder), project);

  const { scripts } = JSON.parse(read(project, 'package.json'));
  expect(scripts.start).toContain(entry);
});

test('a folder that holds anything is left alone', async () => {
  const project = tempFolder();
  write(project, 'README.md', 'mine');

  await expect(eject(openWorkspace(makeWorkspace(1)), project)).rejects.toThrow(
    /not empty/,
  );
  expect(read(project, 'README.md')).toBe('mine');
});
