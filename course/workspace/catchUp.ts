import { runChecks } from '../check/run.ts';
import { answersAt } from '../lessons/answer.ts';
import { editionsAt, lessonsUpTo } from '../lessons/catalog.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { rememberForUndo } from './saved.ts';
import {
  isAsDelivered,
  readOwn,
  type Workspace,
  writeFiles,
} from './workspace.ts';

export interface CatchUp {
  /** The learner's own files that pass. */
  kept: string[];
  replaced: string[];
  /** Answers to lessons that were skipped, and files that had gone missing. */
  filledIn: string[];
}

/** Moves to a lesson, with every lesson before it passing. */
export async function catchUp(
  workspace: Workspace,
  lesson: Lesson,
): Promise<CatchUp> {
  const { folder, progress } = workspace;
  const answers = answersAt(lesson.number - 1);

  const editions = editionsAt(lesson.number - 1);

  // A starter that was never touched holds no work of the learner's.
  const missing = [...answers.keys()].filter((file) => {
    const text = readOwn(workspace, file);

    return (
      text === undefined ||
      (isAsDelivered(workspace, file) && text.includes('TODO'))
    );
  });
  const own = [...answers.keys()].filter(
    (file) =>
      !missing.includes(file) && readOwn(workspace, file) !== answers.get(file),
  );

  /** Whether the checks pass with these files kept and answers elsewhere. */
  const passWith = async (files: string[]): Promise<boolean> => {
    const overlay = new Map(answers);
    for (const file of files) overlay.delete(file);

    const lessons = lessonsUpTo(lesson.number - 1);
    return !(await runChecks({ folder, lessons, overlay })).failure;
  };

  const kept = await mostThatPass(own, passWith);
  const replaced = own.filter((file) => !kept.includes(file));
  const toWrite = [...replaced, ...missing];

  const arriving = [...editionsAt(lesson.number).keys()].filter(
    (file) => readOwn(workspace, file) === undefined,
  );
  rememberForUndo(folder, {
    command: `goto ${lesson.number}`,
    files: [...new Set([...toWrite, ...arriving])],
    progress,
  });

  progress.lesson = lesson.number;
  writeFiles(
    workspace,
    new Map([...answers].filter(([file]) => toWrite.includes(file))),
  );

  const filledIn = missing.filter((file) => !editions.get(file)?.isGiven);

  return { kept, replaced, filledIn };
}

/** Tries the files together, then in halves, so one fault costs few runs. */
async function mostThatPass(
  files: string[],
  passWith: (files: string[]) => Promise<boolean>,
  kept: string[] = [],
): Promise<string[]> {
  if (files.length === 0) return kept;
  if (await passWith([...kept, ...files])) return [...kept, ...files];
  if (files.length === 1) return kept;

  const half = Math.ceil(files.length / 2);
  const withFirst = await mostThatPass(files.slice(0, half), passWith, kept);

  return mostThatPass(files.slice(half), passWith, withFirst);
}
