import { relative, resolve } from 'node:path';
import { structuredPatch } from 'diff';
import { exitStatus } from '../../src/apps/command.ts';
import { UsageError } from '../../src/errors.ts';
import { chalk } from '../../src/text/colour.ts';
import { renderMarkdown } from '../../src/text/markdown.ts';
import { plainText } from '../../src/text/plain.ts';
import { shortPath } from '../check/report.ts';
import { answersAt } from '../lessons/answer.ts';
import { saveProgress } from '../workspace/progress.ts';
import { rememberForUndo, undoLastStep } from '../workspace/saved.ts';
import {
  currentLesson,
  readOwn,
  type Workspace,
  writeFiles,
} from '../workspace/workspace.ts';
import type { Outcome } from './status.ts';

/** The hints so far, and one more. */
export function hint(workspace: Workspace): Outcome {
  const { folder, progress } = workspace;
  const { id, hints } = currentLesson(workspace);

  const shown = Math.min((progress.hints[id] ?? 0) + 1, hints.length);
  progress.hints[id] = shown;
  saveProgress(folder, progress);

  const parts = hints.slice(0, shown).map((text, index) => {
    const title = chalk.bold(`Hint ${index + 1} of ${hints.length}`);
    return `${title}\n${renderMarkdown(text)}`;
  });
  if (shown === hints.length) {
    parts.push(
      '`npm run learn -- diff` shows the answer, and `take` takes it.',
    );
  }

  return { text: parts.join('\n\n') };
}

/** How the learner's files differ from this lesson's answer. */
export function diff(workspace: Workspace, typed?: string): Outcome {
  const parts = [...chosenAnswers(workspace, typed)].map(([file, answer]) => {
    const own = plainText(readOwn(workspace, file) ?? '');
    const { hunks } = structuredPatch(file, file, tidy(own), tidy(answer));
    if (hunks.length === 0) return `${file} is the same as the answer.`;

    const title = `${file}  ${chalk.red('- yours')}  ${chalk.green('+ answer')}`;
    const lines = hunks.flatMap((hunk) => [
      chalk.dim(`line ${hunk.oldStart}`),
      ...hunk.lines.map(colourLine),
    ]);
    return [chalk.bold(title), ...lines].join('\n');
  });

  return { text: parts.join('\n\n') };
}

/** Replaces one file, or all that this lesson asks for, with the answer. */
export function take(workspace: Workspace, typed?: string): Outcome {
  const answers = chosenAnswers(workspace, typed);

  for (const [file, answer] of answers) {
    if (readOwn(workspace, file) === answer) answers.delete(file);
  }
  if (answers.size === 0) return { text: 'You already have the answer.' };

  const files = [...answers.keys()];
  const command = `take ${files.join(' ')}`;

  rememberForUndo(workspace.folder, { command, files });
  writeFiles(workspace, answers);

  const text =
    `Took the answer for ${files.join(', ')}.\n` +
    'Yours is saved. `npm run learn -- undo` brings it back.';
  return { text };
}

export function undo({ folder }: Workspace): Outcome {
  const undone = undoLastStep(folder);
  if (!undone) return { text: 'Nothing to undo.', status: exitStatus.failed };

  const { step, savedIn } = undone;
  if (step.progress) saveProgress(folder, step.progress);

  const text =
    `Undid \`${step.command}\`.\n` +
    `The files as they were just now are in ${shortPath(savedIn)}.`;
  return { text };
}

/** The answer for the file that was named, else for all the lesson's own. */
function chosenAnswers(
  workspace: Workspace,
  typed?: string,
): Map<string, string> {
  const lesson = currentLesson(workspace);
  const answers = [...answersAt(lesson.number)];
  if (!typed) return new Map(answers.filter(([file]) => file in lesson.writes));

  // `weather.ts`, `tools/weather.ts` and `workspace/tools/weather.ts` all do.
  const names = [typed, relative(workspace.folder, resolve(typed))].map(
    (name) => name.replaceAll('\\', '/').replace(/^(\.|src)\//, ''),
  );
  const exact = answers.filter(([file]) => names.includes(file));
  const near = answers.filter(([file]) => file.endsWith(`/${names[0]}`));

  const found = exact.length > 0 ? exact : near;
  if (found.length === 1) return new Map(found);

  const choices = found.map(([file]) => file);
  throw new UsageError(
    `"${typed}" is not one file of the course so far. Did you mean ` +
      `${(found.length ? choices : Object.keys(lesson.writes)).join(' or ')}?`,
  );
}

/** Evens out what is only habit: the form of an import, and trailing spaces. */
function tidy(code: string): string {
  const lines = code
    .replace(/from ['"](\.[^'"]*?)(\.[jt]s)?['"];?/g, "from '$1.ts';")
    .trimEnd()
    .split('\n');

  return lines.map((line) => `${line.trimEnd()}\n`).join('');
}

function colourLine(line: string): string {
  if (line.startsWith('+')) return chalk.green(line);

  return line.startsWith('-') ? chalk.red(line) : line;
}
