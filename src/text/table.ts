import widthOf from 'string-width';
import { chalk } from './colour.ts';
import { oneLine } from './plain.ts';

/** Rows in lined-up columns. The first row is the heading. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell, 60)));
  const [heading = '', ...lines] = lineUp(cells);

  return [chalk.bold(heading), ...lines].join('\n');
}

/** A line for each row, with every cell padded to the width of its column. */
export function lineUp(rows: string[][]): string[] {
  const widths = columnWidths(rows);
  const pad = (cell: string, column: number): string =>
    cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell));

  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

export function columnWidths(rows: string[][]): number[] {
  const widths: number[] = [];

  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
    }
  }
  return widths;
}

/** A length of time for a person to read, such as `12 ms` or `1.4 s`. */
export function duration(ms: number): string {
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
