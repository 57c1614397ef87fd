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
  const margin = marginFor(rows, columns);

  return rows.flatMap((row) => {
    const depth = margin + indentOf(row);
    const code = row.coloured.replace(' '.repeat(indentOf(row)), '');
    const lead = depth > 0 ? marks[row.mark] + ' '.repeat(depth - 1) : '';
    if (margin + row.text.length <= columns) return [lead + code];

    return wrapAnsi(code, Math.max(10, columns - depth - 2), { hard: true })
      .split('\n')
      .map((part, at) => `${lead}${at > 0 ? '  ' : ''}${part}`);
  });
}

/** Marks have a margin. To save a line from wrapping, they use the indent. */
function marginFor(rows: Row[], columns: number): number {
  const isTight = rows.some(({ text }) => text.length + 2 > columns);
  const canShare = rows.every((row) => row.mark === ' ' || indentOf(row) > 1);

  return isTight && canShare ? 0 : 2;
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
