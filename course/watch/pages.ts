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

/** The main page: where the learner is, and how their code is doing. */
export function verdictPage(
  lesson: Lesson,
  folder: string,
  results: Results | undefined,
  outdated: string[],
): Page {
  const files = Object.keys(lesson.writes).map((file) => chalk.cyan(file));

  const top = [
    heading(lesson),
    lesson.goal,
    `Edit ${files.join(', ')} in ${shortPath(folder)}`,
    ...outdated
      .filter((file) => lesson.gives.includes(file))
      .map((file) => chalk.yellow(keptNote(file))),
  ].join('\n');
  const body = results ? describe(results, folder) : chalk.dim('Checking…');

  return { top, body, keys: keysLine(keyNames) };
}

/** Any other page: a hint, the diff, the lesson. */
export function textPage(lesson: Lesson, body: string): Page {
  const keys = keysLine({ ...keyNames, q: 'back' });

  return { top: heading(lesson), body, keys };
}

export function lessonText({ id }: Lesson): string {
  const path = join('lessons', id, 'README.md');
  const note = `*(A diagram, which GitHub or your editor draws from ${id}/README.md.)*`;

  const markdown = readFileSync(join(root, path), 'utf8');
  return renderMarkdown(markdown.replace(/```mermaid[^`]+```/g, note));
}

function heading({ number, title }: Lesson): string {
  const done = chalk.green('█'.repeat(number - 1));
  const ahead = chalk.dim('░'.repeat(Math.max(0, lessons.length - number + 1)));
  const name = chalk.bold(`Lesson ${number} of ${lessons.length}: ${title}`);

  return `${done}${ahead} ${name}`;
}

function describe({ verdict, typeErrors }: Results, folder: string): string {
  const { checks, passed, failure } = verdict;
  const score = checks.length
    ? `${passed} of ${checks.length} checks pass.`
    : 'The checks cannot start.';

  const parts = failure
    ? [`${score} ${typeNote(typeErrors)}`, formatFailure(verdict, folder)]
    : [
        `${chalk.green.bold(`All ${passed} checks pass.`)} ` +
          `${typeNote(typeErrors)}\nPress r to try it, and n to move on.`,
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
