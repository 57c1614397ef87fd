import { diffArrays } from 'diff';
import { chalk } from '../../src/text/colour.ts';
import { plainText } from '../../src/text/plain.ts';
import { answersAt, answerText } from '../lessons/answer.ts';
import { editionsOf } from '../lessons/catalog.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { starterText } from '../lessons/starter.ts';
import { highlight } from './highlight.ts';

/** A line that the lesson adds, removes or leaves as it was. */
export interface Row {
  mark: '+' | '-' | ' ';
  text: string;
  coloured: string;
  /** Its line number: in the answer, or if it is removed, in the start. */
  line: number;
}

/** Lines that follow one another in one function, constant or type. */
export interface Piece {
  file: string;
  name: string;
  rows: Row[];
}

const declaration =
  /^(?:export )?(?:async )?(?:function|const|let|class|interface|type) (\w+)/;

/**
 * What the lesson changes, a declaration at a time. Files and functions come
 * in the order of the lesson's text, then what they call, and imports last.
 */
export function changeOf(lesson: Lesson): Piece[] {
  const earlier = answersAt(lesson.number - 1);
  const written = editionsOf(lesson).filter(({ isGiven }) => !isGiven);

  return written.flatMap((edition) => {
    const { file } = edition;
    const start = earlier.get(file) ?? starterText(edition);
    const named = lesson.writes[file] ?? [];

    const rank = ({ name }: Piece): number => {
      if (named.includes(name)) return named.indexOf(name);
      return named.length + (name === 'imports' ? 1 : 0);
    };

    return declarationsIn(compare(start, answerText(edition)))
      .filter(hasChange)
      .map((rows) => ({ file, name: nameOf(rows), rows }))
      .sort((a, b) => rank(a) - rank(b));
  });
}

export function isBlank({ text }: Row): boolean {
  return text.trim() === '';
}

export function hasChange(rows: Row[]): boolean {
  return rows.some((row) => row.mark !== ' ' && !isBlank(row));
}

/** The lines of both texts, marked, less the starter's TODOs. */
function compare(start: string, answer: string): Row[] {
  const before = plainText(start).trimEnd().split('\n');
  const after = plainText(answer).trimEnd().split('\n');
  const coloured = highlight(after.join('\n')).split('\n');

  // A match on a blank line would shuffle old code in among the new.
  const comparator = (a: string, b: string): boolean => a === b && a !== '';

  const rows: Row[] = [];
  let oldLine = 0;
  let newLine = 0;

  for (const part of diffArrays(before, after, { comparator })) {
    for (const text of part.value) {
      if (!part.added) oldLine++;
      if (!part.removed) newLine++;

      if (!part.removed) {
        const mark = part.added && text ? '+' : ' ';
        const line = newLine;
        rows.push({ mark, text, coloured: coloured[line - 1] ?? '', line });
      } else if (text && !text.includes("'TODO: write")) {
        const line = oldLine;
        rows.push({ mark: '-', text, coloured: chalk.dim(text), line });
      }
    }
  }
  return besideReplacements(rows);
}

/** Moves a blank line that parts old code from its replacement above both. */
function besideReplacements(rows: Row[]): Row[] {
  const moved: Row[] = [];

  for (const [at, row] of rows.entries()) {
    const below = rows[at + 1];
    const isInTheWay =
      isBlank(row) && below?.mark === '+' && below.text.startsWith(' ');

    const place = isInTheWay
      ? moved.findLastIndex(({ mark }) => mark !== '-') + 1
      : moved.length;
    moved.splice(place, 0, row);
  }
  return moved;
}

/** The code is formatted, so each starts at the margin after a blank line. */
function declarationsIn(rows: Row[]): Row[][] {
  const groups: Row[][] = [[]];

  for (const [at, row] of rows.entries()) {
    const above = rows[at - 1];
    if (above && isBlank(above) && /^[\w/]/.test(row.text)) groups.push([]);

    groups.at(-1)?.push(row);
  }
  return groups;
}

function nameOf(rows: Row[]): string {
  const kept = rows.filter(({ mark }) => mark !== '-');
  const names = [...kept, ...rows].map(({ text }) => declaration.exec(text));

  return names.find(Boolean)?.[1] ?? 'imports';
}
