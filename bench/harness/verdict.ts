import type { Row } from './measure.ts';
import type { Sample, Target } from './scenario.ts';

export interface Verdict {
  target: Target;
  own: Row;
  /** The best of the contenders that the target names. */
  best: Row;
  ratio: number;
  /** Holds the true ratio 95 times in 100. Too few rounds give none. */
  interval: [number, number] | undefined;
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
  const own = findRow(rows, target.of, size);
  const theirs = valuesOf(best, measure);
  const ratios = valuesOf(own, measure).map(
    (value, round) => value / (theirs[round] ?? NaN),
  );

  const ratio = middleOf(ratios);
  const interval = intervalOf(ratios);

  return { target, own, best, ratio, interval, met: ratio <= target.atMost };
}

// Each value falls above or below the true median as a coin does.
function intervalOf(unsorted: number[]): Verdict['interval'] {
  const values = unsorted.toSorted((a, b) => a - b);
  const { length } = values;

  const rank = Math.floor((length + 1 - 1.96 * Math.sqrt(length)) / 2);
  const [low, high] = [values[rank - 1], values[length - rank]];

  return low === undefined || high === undefined ? undefined : [low, high];
}

function findRow(rows: Row[], name: string, size: number): Row {
  const row = rows.find((r) => r.contender.name === name && r.size === size);
  if (!row) throw new Error(`A target needs ${name} at size ${size}.`);

  return row;
}
