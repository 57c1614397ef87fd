import { chalk } from '../../src/text/colour.ts';
import { safeStream } from '../../src/text/safeStream.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { keysLine } from '../watch/pages.ts';
import type { Page } from '../watch/screen.ts';
import type { Piece } from './change.ts';
import type { Demo } from './demos.ts';
import { drawRows } from './pieces.ts';

/** The lines of a screen that are not code: the heading, the keys and gaps. */
export const frameLines = 4;

const moves = { '→': 'next', '←': 'back' };
const always = { m: 'message', q: 'quit' };

export function titleSlide(lesson: Lesson, change: Piece[]): Page {
  const files = Object.keys(lesson.writes).map((file) => {
    const names = change
      .filter((piece) => piece.file === file && piece.name !== 'imports')
      .map(({ name }) => name);

    return `${chalk.cyan(file)}\n  ${[...new Set(names)].join(', ')}`;
  });

  return {
    top: chalk.bold(`Lesson ${lesson.number}: ${lesson.title}`),
    body: [lesson.goal, '', ...files].join('\n'),
    keys: keysLine({ '→': 'next', r: 'run', ...always }),
  };
}

export function codeSlide(pieces: Piece[], at: number, columns: number): Page {
  const { file, name, rows } = pieces[at] as Piece;
  const count = `${at + 1}/${pieces.length}`;

  return {
    top: `${count}  ${chalk.cyan(file)}  ${chalk.bold(name)}`,
    body: drawRows(rows, columns).join('\n'),
    keys: keysLine({ ...moves, r: 'run', ...always }),
  };
}

/** One command at a time. After the last comes the presenter's own. */
export function runSlide(demos: Demo[], at: number): Page {
  const demo = demos[at];
  const count = demo ? ` ${at + 1}/${demos.length}` : '';

  return {
    top: chalk.bold(`Run it${count}`),
    body: demo
      ? `$ ${chalk.bold(demo.shown)}`
      : 'Press m to run it with a message of your own.',
    keys: keysLine(
      demo
        ? { '→': 'run', '←': 'back', s: 'skip', ...always }
        : { '←': 'back', ...always },
    ),
  };
}

export function messageSlide(typed: string): Page {
  // A key arrives a character at a time, so its beginning is hidden too.
  const safe = safeStream();
  const settled = safe.write(typed);
  const rest = safe.end();
  const shown = settled + (rest.length > 3 ? '[secret]' : rest);

  const help = 'Start with -- to give options. Leave it empty to chat.';

  return {
    top: chalk.bold('Your own message'),
    body: `> ${shown}█\n\n${chalk.dim(help)}`,
    keys: keysLine({ Enter: 'run', '↑': 'the last one', Esc: 'back' }),
  };
}
