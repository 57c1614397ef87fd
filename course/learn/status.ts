import { join } from 'node:path';
import { root } from '../../bin/bundle.js';
import { exitStatus } from '../../src/apps/command.ts';
import { UsageError } from '../../src/errors.ts';
import { chalk } from '../../src/text/colour.ts';
import { formatVerdict, shortPath } from '../check/report.ts';
import { runChecks } from '../check/run.ts';
import { findTypeErrors, formatTypeErrors } from '../check/typeErrors.ts';
import { findLesson, lessons } from '../lessons/catalog.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { hasFinished, type Progress } from '../workspace/progress.ts';
import { currentLesson, type Workspace } from '../workspace/workspace.ts';

/** What a command has to say, and its exit status. */
export interface Outcome {
  text: string;
  status?: number;
}

/** The lesson's name, its goal, its text and the files to edit. */
export function introduce(lesson: Lesson, folder: string): string {
  const files = Object.keys(lesson.writes).map((file) =>
    shortPath(folder, file),
  );
  const text = shortPath(root, join('lessons', lesson.id, 'README.md'));

  return [
    chalk.bold(`Lesson ${lesson.number}: ${lesson.title}`),
    lesson.goal,
    `${chalk.dim('Read')}  ${text}`,
    `${chalk.dim('Edit')}  ${files.join('\n      ')}`,
  ].join('\n');
}

/** For a given file that has a newer text, but that the learner has edited. */
export function keptNote(file: string): string {
  return (
    `The course has a newer ${file}, and yours was kept. To compare them, ` +
    `run \`npm run learn -- diff ${file}\`.`
  );
}

/** Every lesson, with the current one marked. */
export function list(progress: Progress | undefined): Outcome {
  const current =
    progress && hasFinished(progress) ? Infinity : (progress?.lesson ?? 0);

  const lines = lessons.map(({ number, title }) => {
    const line = `${String(number).padStart(2)}  ${title}`;

    if (number === current) return chalk.bold(`▸ ${line}`);
    return number < current ? `${chalk.green('✓')} ${line}` : `  ${line}`;
  });

  if (current === 0) lines.push('', 'Begin with `npm run learn`.');
  return { text: lines.join('\n') };
}

export async function check(
  workspace: Workspace,
  typed?: string,
): Promise<Outcome> {
  const { folder } = workspace;
  const current = currentLesson(workspace);
  const lesson = typed ? findLesson(typed) : current;

  if (lesson.number > current.number) {
    throw new UsageError(
      `You are on lesson ${current.number}. To skip ahead, run ` +
        `\`npm run learn -- goto ${lesson.number}\`.`,
    );
  }

  const [verdict, typeErrors] = await Promise.all([
    runChecks({ folder, lessons: [lesson] }),
    findTypeErrors(folder),
  ]);
  const step = lesson === lessons.at(-1) ? 'finish' : 'move on';
  const onward = hasFinished(workspace.progress)
    ? ''
    : ` Try it with \`npm start\`, then ${step}: \`npm run learn -- next\``;

  const advice = verdict.failure
    ? 'Stuck? `npm run learn -- hint`'
    : `Lesson ${lesson.number} passes.${onward}`;

  const parts = [
    introduce(lesson, folder),
    formatVerdict(verdict, folder),
    formatTypeErrors(typeErrors),
    advice,
  ];
  return {
    text: parts.filter(Boolean).join('\n\n'),
    status: verdict.failure ? exitStatus.failed : exitStatus.done,
  };
}
