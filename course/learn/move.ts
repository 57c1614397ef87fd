import { exitStatus } from '../../src/apps/command.ts';
import { UsageError } from '../../src/errors.ts';
import { formatFailure } from '../check/report.ts';
import { runChecks } from '../check/run.ts';
import {
  editionsAt,
  findLesson,
  lessons,
  lessonsUpTo,
} from '../lessons/catalog.ts';
import { catchUp } from '../workspace/catchUp.ts';
import { saveProgress } from '../workspace/progress.ts';
import { deliverFiles, type Workspace } from '../workspace/workspace.ts';
import { introduce, keptNote, type Outcome } from './status.ts';

// For a latecomer, who has not read the lesson that says so.
const aboutAssistant =
  "`npm start` runs this lesson's program. For your whole assistant, run " +
  '`npm start -- --assistant`.';

/** Moves on if every lesson so far passes. It overwrites nothing. */
export async function next(workspace: Workspace): Promise<Outcome> {
  const { folder, progress } = workspace;
  const done = lessonsUpTo(progress.lesson);
  const verdict = await runChecks({ folder, lessons: done });

  if (verdict.failure) {
    const number = verdict.checks[verdict.passed]?.lesson ?? progress.lesson;
    const state = number < progress.lesson ? 'no longer passes' : 'is not done';
    const failure = formatFailure(verdict, folder);

    return {
      text: `Lesson ${number} ${state}.\n\n${failure}\n\nMend that, then try again.`,
      status: exitStatus.failed,
    };
  }

  const lesson = lessons[done.length];
  if (!lesson) {
    progress.isFinished = true;
    saveProgress(folder, progress);

    const text =
      'Every lesson passes, and `npm start` now runs your whole assistant.\n' +
      'Make it a project of its own with `npm run learn -- eject DIR`.';
    return { text };
  }

  progress.lesson = lesson.number;
  const notes = deliverFiles(workspace).outdated.map(keptNote);

  return { text: [introduce(lesson, folder), ...notes].join('\n\n') };
}

/** Goes to a lesson, replacing only those earlier files that do not pass. */
export async function goto(
  workspace: Workspace,
  typed?: string,
): Promise<Outcome> {
  if (!typed) throw new UsageError('Say which lesson: goto N');

  const { folder, progress } = workspace;
  const lesson = findLesson(typed);

  if (lesson.number < progress.lesson) {
    progress.lesson = lesson.number;
    deliverFiles(workspace);

    return {
      text: `Your files are as they were.\n\n${introduce(lesson, folder)}`,
    };
  }

  const { kept, replaced, filledIn } = await catchUp(workspace, lesson);
  const notes = deliverFiles(workspace).outdated.map(keptNote);

  const lines = [
    ...kept.map((file) => `kept      ${file} (yours passes)`),
    ...replaced.map(
      (file) =>
        `replaced  ${file} (yours does not pass up to lesson ${lesson.number - 1})`,
    ),
    ...filledIn.map((file) => `added     ${file} (the answer)`),
  ];
  if (replaced.length > 0) {
    lines.push('Yours are saved. `npm run learn -- undo` brings them back.');
  }

  if (editionsAt(lesson.number - 1).has('index.ts')) notes.push(aboutAssistant);

  const parts = [lines.join('\n'), introduce(lesson, folder), ...notes];
  return { text: parts.join('\n\n').trim() };
}
