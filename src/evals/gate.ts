import type { Tallies, Tally } from './summary.ts';

/** Case ids. The gate is open only if both lists are empty. */
export interface Comparison {
  /** Passed in the baseline, and do not now. */
  regressed: string[];
  /** Passed in the baseline, and have no score now. */
  unchecked: string[];
}

/**
 * Compares a run with a baseline, case by case, so that a gain in one case
 * cannot hide a loss in another. A case passes if over half of its trials do.
 */
export function compareRuns(baseline: Tallies, now: Tallies): Comparison {
  const passes = ({ passed, scored }: Tally): boolean => passed > scored / 2;
  const comparison: Comparison = { regressed: [], unchecked: [] };

  for (const [id, before] of baseline) {
    if (!passes(before)) continue;

    const after = now.get(id);
    if (!after) comparison.unchecked.push(id);
    else if (!passes(after)) comparison.regressed.push(id);
  }

  return comparison;
}
