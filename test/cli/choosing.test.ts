import { relative } from 'node:path';
import { expect, test, vi } from 'vitest';
import { apps } from '../../course/launch/apps.ts';
import { chooseProgram } from '../../course/launch/choose.ts';
import { saveProgress } from '../../course/workspace/progress.ts';
import { tempFolder, write } from '../support/files.ts';

const drill = 'programs/27-background-jobs.ts';

test.each([
  [{ lesson: 27 }, [], drill],
  [{ lesson: 27 }, ['--assistant'], 'index.ts'],
  [{ lesson: 27, isFinished: true }, [], 'index.ts'],
  [{ lesson: 27, isFinished: true }, ['--lesson', '27'], drill],
  [{ lesson: 1, isFinished: true }, [], 'programs/01-first-call.ts'],
])('with progress %j, `npm start` %j runs %s', (progress, args, file) => {
  const home = tempFolder();
  vi.stubEnv('AGENT_WORKSPACE', home);

  saveProgress(home, { version: 1, delivered: {}, hints: {}, ...progress });
  write(home, file, '');

  const { entry } = chooseProgram(apps.chat, args);
  expect(relative(home, entry).replaceAll('\\', '/')).toBe(file);
});
