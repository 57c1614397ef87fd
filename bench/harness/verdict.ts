import type { Row } from './measure.ts';
import type { Sample, Target } from './scenario.ts';

export interface Verdict {
  target: Target;
  /** The best of the contenders that the target names. */
  best: Row;
  ratio: number;
  met: boolean;
}

/** NaN when the row's samples do not have this measure. */
export function median(row: Row, measure: keyof Sample): number {
  return middleOf(valuesOf(row, measure));
}

function valuesOf(row: Row, measure: keyof Sample): number[] {
  return row.samples.map((sample) => sample[measure] ?? NaN);
}

function middleOf(unsorted: number[]): number {
  const values = unsorted.toSorted((a, b) => a - b);

  const middle = (values.length - 1) / 2;
  const below = values[Math.floor(middle)] ?? NaN;
  const above = values[Math.ceil(middle)] ?? NaN;

  return (below + above) / 2;
}

export function judge(target: Target, rows: Row[]): Verdict {
  const { measure, size, againstSize = size } = target;

  const best = target.against
    .map((name) => findRow(rows, name, againstSize))
    .reduce((a, b) => (median(b, measure) < median(a, measure) ? b : a));

  // A machine's speed drifts, so each sample is held against its own round's.
  const own = valuesOf(findRow(rows, target.of, size), measure);
  const theirs = valuesOf(best, measure);
  const ratio = middleOf(own.map((value, at) => value / (theirs[at] ?? NaN)));

  return { target, best, ratio, met: ratio <= target.atMost };
}

function findRow(rows: Row[], name: string, size: number): Row {
  const row = rows.find((r) => r.contender.name === name && r.size === size);
  if (!row) throw new Error(`A target needs ${name} at size ${size}.`);

  return row;
}
