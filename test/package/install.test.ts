// Really installs, so it needs a registry, and `npm test` leaves it out.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { root } from '../../bin/bundle.js';
import { eject } from '../../course/learn/eject.ts';
import { lessons } from '../../course/lessons/catalog.ts';
import { openWorkspace } from '../../course/workspace/workspace.ts';
import { tempFolder } from '../support/files.ts';
import { makeWorkspace } from '../support/workspace.ts';

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8' });

function tarball() {
  const folder = tempFolder();
  run(root, 'npm', 'pack', '--silent', '--pack-destination', folder);

  return join(folder, readdirSync(folder)[0]);
}

function gitUrl() {
  const folder = join(process.env.TEST_SCRATCH, 'repository');
  for (const file of run(root, 'git', 'ls-files', '-co', '--exclude-standard')
    .trim()
    .split('\n')) {
    cpSync(join(root, file), join(folder, file));
  }

  const git = (...args) =>
    run(
      folder,
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
      ...args,
    );
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'Everything');

  return `git+${pathToFileURL(folder)}`;
}

const stamps = (folder) =>
  readdirSync(folder, { recursive: true }).map(
    (file) => `${file} ${statSync(join(folder, file)).mtimeMs}`,
  );

test.each([
  ['globally from npm pack', tarball, true],
  ['into a project from a git URL', gitUrl, false],
])(
  'installed %s, it chats and teaches, and its own folder is untouched',
  { timeout: 600_000 },
  (_, source, isGlobal) => {
    const prefix = tempFolder();
    const cwd = isGlobal ? tempFolder() : prefix;
    run(
      prefix,
      'npm',
      'install',
      '--silent',
      '--prefer-offline',
      '--prefix',
      prefix,
      ...(isGlobal ? ['-g'] : []),
      source(),
    );

    const installed = join(
      prefix,
      isGlobal ? 'lib' : '',
      'node_modules',
      'agentlings',
    );
    const before = stamps(installed);

    const PATH = [
      join(prefix, isGlobal ? 'bin' : 'node_modules/.bin'),
      process.env.PATH,
    ].join(delimiter);
    const env = {
      ...process.env,
      PATH,
      HOME: tempFolder(),
      AGENT_HOME: '',
      AGENT_WORKSPACE: '',
    };
    const type = (command, ...args) =>
      spawnSync(command, args, { cwd, env, encoding: 'utf8' });

    expect(type('agentlings', 'chat', 'Weather in Oslo?').stdout).toContain(
      'Oslo, Norway',
    );
    expect(existsSync(join(cwd, 'db.json'))).toBe(true);

    // The launcher and the agent both start from compiled code from now on.
    const cached = readdirSync(join(env.HOME, '.cache'), { recursive: true });
    expect(cached.filter((file) => file.endsWith('.v8'))).toHaveLength(2);

    expect(type('agentlings', 'learn').stdout).toContain('TODO: write runLLM');
    type('agentlings', 'learn', 'take');
    expect(type('agentlings', 'learn', 'next').stdout).toContain('Lesson 2');
    type('agentlings', 'learn', 'take');

    const start = isGlobal ? ['npm', 'start', '--'] : ['agentlings', 'chat'];
    expect(type(...start, 'My name is Ada.')).toMatchObject({
      stdout: expect.stringContaining('Noted.'),
      stderr: expect.stringContaining('your code (lesson 2)'),
    });
    expect(type('agentlings', 'learn', 'doctor').status).toBe(0);

    expect(stamps(installed)).toEqual(before);
  },
);

test('an ejected agent installs, type-checks and runs', {
  timeout: 600_000,
}, async () => {
  const project = tempFolder();
  await eject(openWorkspace(makeWorkspace(lessons.length)), project);

  run(project, 'npm', 'install', '--silent', '--prefer-offline');
  run(project, 'npm', 'run', 'typecheck');
  expect(run(project, 'npm', 'start', '--', 'Weather in Oslo?')).toContain(
    'Oslo, Norway',
  );
});
