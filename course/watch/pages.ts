import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../bin/bundle.js';
import { chalk } from '../../src/text/colour.ts';
import { renderMarkdown } from '../../src/text/markdown.ts';
import { formatFailure, formatVerdict, shortPath } from '../check/report.ts';
import { formatTypeErrors } from '../check/typeErrors.ts';
import { keptNote } from '../learn/status.ts';
import { lessons } from '../lessons/catalog.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Results } from './checking.ts';
import type { Page } from './screen.ts';

const keyNames = {
  l: 'lesson',
  h: 'hint',
  r: 'run agent',
  d: 'diff',
  n: 'next',
  a: 'all lessons',
  q: 'quit',
};

/** Where the learner stands in the course. */
export interface Standing {
  lesson: Lesson;
  isFinished: boolean;
}

/** The main page: where the learner is, and how their code is doing. */
export function verdictPage(
  standing: Standing,
  folder: string,
  results: Results | undefined,
  outdated: string[],
): Page {
  const { lesson, isFinished } = standing;
  const files = Object.keys(lesson.writes).map((file) => chalk.cyan(file));

  const top = [
    heading(standing),
    lesson.goal,
    `Edit ${files.join(', ')} in ${shortPath(folder)}`,
    ...outdated
      .filter((file) => lesson.gives.includes(file))
      .map((file) => chalk.yellow(keptNote(file))),
  ].join('\n');
  const body = results
    ? describe(results, folder, isFinished)
    : chalk.dim('Checking…');

  return { top, body, keys: keysLine(keyNames) };
}

/** Any other page: a hint, the diff, the lesson. */
export function textPage(standing: Standing, body: string): Page {
  const keys = keysLine({ ...keyNames, q: 'back' });

  return { top: heading(standing), body, keys };
}

export function lessonText({ id }: Lesson): string {
  const path = join('lessons', id, 'README.md');
  const note = `*(A diagram, which GitHub or your editor draws from ${id}/README.md.)*`;

  const markdown = readFileSync(join(root, path), 'utf8');
  return renderMarkdown(markdown.replace(/```mermaid[^`]+```/g, note));
}

function heading({ lesson, isFinished }: Standing): string {
  const { number, title } = lesson;
  const passed = isFinished ? number : number - 1;

  const done = chalk.green('█'.repeat(passed));
  const ahead = chalk.dim('░'.repeat(lessons.length - passed));
  const name = chalk.bold(`Lesson ${number} of ${lessons.length}: ${title}`);

  return `${done}${ahead} ${name}`;
}

function describe(
  { verdict, typeErrors }: Results,
  folder: string,
  isFinished: boolean,
): string {
  const { checks, passed, failure } = verdict;
  const score = checks.length
    ? `${passed} of ${checks.length} checks pass.`
    : 'The checks cannot start.';
  const onward = isFinished
    ? 'The course is finished. Press r to talk to your assistant.'
    : 'Press r to try it, and n to move on.';

  const parts = failure
    ? [`${score} ${typeNote(typeErrors)}`, formatFailure(verdict, folder)]
    : [
        `${chalk.green.bold(`All ${passed} checks pass.`)} ` +
          `${typeNote(typeErrors)}\n${onward}`,
        formatVerdict(verdict, folder),
      ];

  parts.splice(failure ? 2 : 1, 0, formatTypeErrors(typeErrors));

  return parts.filter(Boolean).join('\n\n');
}

function typeNote(errors: string[] | undefined): string {
  if (!errors) return chalk.dim('Checking types…');
  if (errors.length === 0) return chalk.dim('No type errors.');

  return chalk.yellow(`Type errors, below: ${errors.length}.`);
}

export function keysLine(names: Record<string, string>): string {
  return Object.entries(names)
    .map(([key, name]) => `${chalk.bold.cyan(key)} ${name}`)
    .join('   ');
}
