import wrapAnsi from 'wrap-ansi';
import { chalk } from '../../src/text/colour.ts';
import { hasChange, isBlank, type Piece, type Row } from './change.ts';

/** The room that there is for code. */
export interface Room {
  columns: number;
  lines: number;
}

const marks = { '+': chalk.green.bold('+'), '-': chalk.red('-'), ' ': ' ' };

/** Cuts a change into pieces that each fit, and drops those with no news. */
export function cutToFit(change: Piece[], room: Room): Piece[] {
  return change.flatMap((piece) =>
    cut(piece.rows, room).map((rows) => ({ ...piece, rows })),
  );
}

/** The lines to print. A long row goes on underneath, further in. */
export function drawRows(rows: Row[], columns: number): string[] {
  return rows.flatMap((row) => {
    const mark = marks[row.mark];
    if (row.text.length + 2 <= columns) return [`${mark} ${row.coloured}`];

    const indent = ' '.repeat(indentOf(row));
    const code = row.coloured.replace(indent, '');
    const width = Math.max(10, columns - indent.length - 4);

    return wrapAnsi(code, width, { hard: true })
      .split('\n')
      .map((part, at) => `${mark} ${indent}${at > 0 ? '  ' : ''}${part}`);
  });
}

function cut(untrimmed: Row[], room: Room): Row[][] {
  if (!hasChange(untrimmed)) return [];

  const rows = untrimmed.slice(
    untrimmed.findIndex((row) => !isBlank(row)),
    untrimmed.findLastIndex((row) => !isBlank(row)) + 1,
  );
  const fits = drawRows(rows, room.columns).length <= room.lines;
  if (fits || rows.length === 1) return [rows];

  const costs = rows.map((_, at) => costOfCut(rows, at));
  const at = costs.indexOf(Math.min(...costs));

  return [...cut(rows.slice(0, at), room), ...cut(rows.slice(at), room)];
}

/** The best place is between steps, not deep inside one, near the middle. */
function costOfCut(rows: Row[], at: number): number {
  const [above, row] = [rows[at - 1], rows[at]];
  if (!above || !row || isBlank(row)) return Infinity;

  const isBetweenSteps = isBlank(above);
  const isReplacement = above.mark === '-' && row.mark === '+';
  const isMidStatement =
    !/[;{}]$/.test(above.text) || /^\s*[})\]]/.test(row.text);

  const seam = isBetweenSteps ? 0 : isMidStatement || isReplacement ? 20 : 10;
  const offCentre = Math.abs(at / rows.length - 0.5);

  return seam + indentOf(row) + offCentre * 16;
}

function indentOf({ text }: Row): number {
  return text.length - text.trimStart().length;
}
