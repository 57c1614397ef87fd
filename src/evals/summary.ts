import { isPractice } from '../model/providers.ts';
import type { Usage } from '../types.ts';
import { costOf } from './prices.ts';
import type { Trial } from './run.ts';

/** Of the trials that were scored, how many passed. Errors are in neither. */
export interface Tally {
  passed: number;
  scored: number;
}

/** By case id. */
export type Tallies = Map<string, Tally>;

export interface Summary extends Tally {
  model: string;
  /** True for the practice model, whose scores are not a real model's. */
  practice: boolean;
  errors: number;
  byRepeat: Tally[];
  byScorer: Record<string, Tally>;
  /** The cases that both passed and failed. */
  unsteady: string[];
  medianMs: number | null;
  usage: Usage;
  judgeUsage: Usage;
  /** In dollars, without the judge. */
  cost: number | null;
}

export function summarise(model: string, trials: Trial[]): Summary {
  const scored = trials.filter((trial) => trial.outcome !== 'error');
  const times = scored.map((trial) => trial.ms).sort((a, b) => a - b);
  const usage = totalOf(trials.map((trial) => trial.usage));

  const verdicts = scored.flatMap((trial) =>
    Object.entries(trial.scores).map(([name, { pass }]) => ({ name, pass })),
  );

  return {
    model,
    practice: isPractice(model),
    passed: scored.filter((trial) => trial.outcome === 'pass').length,
    scored: scored.length,
    errors: trials.length - scored.length,
    byRepeat: [...tallyTrials(trials, 'repeat').values()],
    byScorer: Object.fromEntries(tally(verdicts)),
    unsteady: [...tallyTrials(trials, 'id')]
      .filter(([, each]) => each.passed > 0 && each.passed < each.scored)
      .map(([id]) => id),
    medianMs: times[Math.floor(times.length / 2)] ?? null,
    usage,
    judgeUsage: totalOf(trials.map((trial) => trial.judgeUsage)),
    cost: costOf(model, usage),
  };
}

/** Counts by case or by repeat. One that had only errors has no entry. */
export function tallyTrials(trials: Trial[], key: 'id' | 'repeat'): Tallies {
  const scored = trials.filter((trial) => trial.outcome !== 'error');

  return tally(
    scored.map((trial) => ({
      name: String(trial[key]),
      pass: trial.outcome === 'pass',
    })),
  );
}

function tally(verdicts: { name: string; pass: boolean }[]): Tallies {
  const tallies: Tallies = new Map();

  for (const { name, pass } of verdicts) {
    const { passed, scored } = tallies.get(name) ?? { passed: 0, scored: 0 };
    tallies.set(name, { passed: passed + Number(pass), scored: scored + 1 });
  }

  return tallies;
}

function totalOf(usages: Usage[]): Usage {
  return {
    inputTokens: usages.reduce((sum, each) => sum + each.inputTokens, 0),
    outputTokens: usages.reduce((sum, each) => sum + each.outputTokens, 0),
  };
}
