import { chalk } from './colour.ts';
import { oneLine } from './plain.ts';

/** Rows in lined-up columns. The first row is the heading. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell, 60)));
  const widths: number[] = [];

  for (const row of cells) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
    }
  }

  const [heading = '', ...lines] = cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );

  return [chalk.bold(heading), ...lines].join('\n');
}

/** A length of time for a person to read, such as `12 ms` or `1.4 s`. */
export function duration(ms: number): string {
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
