import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../bin/bundle.js';
import { answersAt } from '../../course/lessons/answer.ts';
import {
  linkPackages,
  packagesFolder,
  projectFiles,
} from '../../course/workspace/project.ts';
import { read, tempFolder, write } from '../support/files.ts';
import { starterFiles } from '../support/workspace.ts';
import { chosen } from './chosen.ts';
import { codeBlocks } from './markdown.ts';

const squash = (code) => code.replace(/\s+/g, '');

/** A text's snippets, less those that are quoted from the lesson's files. */
function ownSnippets(lesson) {
  const source = squash([...answersAt(lesson.number).values()].join(''));

  return ['lessons', 'solutions']
    .flatMap((kind) => codeBlocks(read(root, `${kind}/${lesson.id}/README.md`)))
    .filter(
      ({ lang, text }) => lang === 'ts' && !source.includes(squash(text)),
    );
}

test('every starter, answer and snippet type-checks in a workspace', () => {
  const folder = tempFolder();
  for (const [file, text] of Object.entries(projectFiles))
    write(folder, file, text);
  linkPackages(folder);

  for (const lesson of chosen) {
    for (const [file, text] of starterFiles(lesson)) {
      write(folder, `${lesson.id}-starter/${file}`, text);
    }
    for (const [file, text] of answersAt(lesson.number)) {
      write(folder, `${lesson.id}-answer/${file}`, text);
    }
    for (const [index, { text }] of ownSnippets(lesson).entries()) {
      write(folder, `${lesson.id}-answer/snippet-${index + 1}.ts`, text);
    }
  }

  const tsc = join(packagesFolder, 'typescript', 'bin', 'tsc');
  const { stdout, status } = spawnSync(process.execPath, [tsc], {
    cwd: folder,
    encoding: 'utf8',
  });

  expect(stdout).toBe('');
  expect(status).toBe(0);
});
