import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../bin/bundle.js';
import type { Lesson } from '../lessons/lesson.ts';

/** One run of the solution. */
export interface Demo {
  /** The command, as a learner would type it. */
  shown: string;
  /** What follows `agentlings`. */
  args: string[];
  /** What is piped in. Without it, the program has the keyboard. */
  input?: string;
}

const command =
  /^\$ ((?:echo "(.*)" \| )?npm (?:start|run (\w+))(?: -- (.*))?)$/gm;

/** The commands under the lesson's "Run it", after any that they need. */
export function demosOf({ id, reusesOpening }: Lesson): Demo[] {
  const text = readFileSync(join(root, 'lessons', id, 'README.md'), 'utf8');
  const section = text.split(/^## /m).find((it) => it.startsWith('Run it'));
  const [opening] = text.matchAll(command);

  const found = [...(section ?? '').matchAll(command)];
  if (opening && reusesOpening) found.unshift(opening);

  return found.map(([, shown = '', input, app = 'chat', rest = '']) => ({
    shown,
    args: [app, ...wordsIn(rest)],
    input,
  }));
}

/** A line that starts with `-` or `"` is arguments. Any other is a message. */
export function ownDemo(line: string): Demo {
  const rest = /^[-"]|^$/.test(line) ? line : JSON.stringify(line);

  return {
    shown: rest ? `npm start -- ${rest}` : 'npm start',
    args: ['chat', ...(rest === line ? wordsIn(line) : [line])],
  };
}

/** A command line's words, as a shell would part them. */
export function wordsIn(line: string): string[] {
  return [...line.matchAll(/"((?:\\.|[^"\\])*)"|'([^']*)'|(\S+)/g)].map(
    ([, double, single, bare = '']) =>
      double?.replaceAll('\\"', '"') ?? single ?? bare,
  );
}
