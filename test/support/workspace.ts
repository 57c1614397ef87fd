import { answersAt } from '../../course/lessons/answer.ts';
import { editionsOf } from '../../course/lessons/catalog.ts';
import { starterText } from '../../course/lessons/starter.ts';
import { saveProgress } from '../../course/workspace/progress.ts';
import { openWorkspace } from '../../course/workspace/workspace.ts';
import { tempFolder, write } from './files.ts';

/** The files of someone who has taken every answer and just begun `lesson`. */
export function starterFiles(lesson) {
  const files = answersAt(lesson.number - 1);

  for (const edition of editionsOf(lesson)) {
    if (edition.isGiven || !files.has(edition.file)) {
      files.set(edition.file, starterText(edition));
    }
  }
  return files;
}

/** A real workspace on lesson `number`, holding these files. */
export function makeWorkspace(number, files = answersAt(number)) {
  const folder = tempFolder();
  for (const [file, text] of files) write(folder, file, text);

  saveProgress(folder, {
    version: 1,
    lesson: number,
    delivered: {},
    hints: {},
  });
  openWorkspace(folder);

  return folder;
}
