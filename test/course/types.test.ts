import { spawnSync } from 'node:child_process';
import { join, posix } from 'node:path';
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
import { touchedFiles } from './changes.ts';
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

  // Where each file's newest edition was really written out.
  const places = new Map();

  /** Writes a workspace. A file that nothing has touched points at its twin. */
  function lay(name, files, before, twins) {
    const touched = touchedFiles(files, before);

    for (const [file, text] of files) {
      const twin =
        !touched.has(file) && file.endsWith('.ts') && twins.get(file);
      const path =
        twin && posix.relative(posix.dirname(`${name}/${file}`), twin);

      write(
        folder,
        `${name}/${file}`,
        twin ? `export * from '${path}';` : text,
      );
      if (!twin) twins.set(file, `${name}/${file}`);
    }
  }

  let before = new Map();
  for (const lesson of chosen) {
    const answers = answersAt(lesson.number);

    lay(`${lesson.id}-starter`, starterFiles(lesson), before, new Map(places));
    lay(`${lesson.id}-answer`, answers, before, places);
    before = answers;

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
