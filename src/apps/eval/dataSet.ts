import { resolve } from 'node:path';
import type { Subject } from '../../evals/attempt.ts';
import {
  checkPlaceForBaseline,
  readBaseline,
  saveBaseline,
} from '../../evals/baseline.ts';
import { readCases } from '../../evals/cases.ts';
import { type Comparison, compareRuns } from '../../evals/gate.ts';
import { type EvalOptions, runEval } from '../../evals/run.ts';
import { type DataSet, shippedCases } from '../../evals/shipped.ts';
import { summarise, tallyTrials } from '../../evals/summary.ts';
import type { EvalFlags } from './flags.ts';
import { labelOf, type Outcome } from './outcome.ts';
import { withProgress } from './progress.ts';
import { describeRuns, type ModelRun } from './report.ts';

/** Runs a data set on each subject in turn, then applies the baseline. */
export async function evalDataSet(
  subjects: Subject[],
  options: EvalOptions,
  flags: EvalFlags & { judge: string },
): Promise<Outcome> {
  // Every file is checked first, since a run costs time and money.
  const tools = subjects[0]?.tools ?? [];
  const { cases, lacking }: DataSet = flags.what
    ? { cases: readCases(flags.what, tools) }
    : shippedCases(tools);

  const baseline = flags.baseline ? readBaseline(flags.baseline) : undefined;
  if (flags.save) checkPlaceForBaseline(flags.save);

  const runs: ModelRun[] = [];

  for (const subject of subjects) {
    const total = cases.length * options.repeats;
    const trials = await withProgress(subject.name, total, (onTrial) =>
      runEval(cases, subject, { ...options, onTrial }),
    );

    const comparison =
      baseline && compareRuns(baseline, tallyTrials(trials, 'id'));

    runs.push({ ...summarise(subject.name, trials), comparison, trials });
  }

  const failures = runs.flatMap(failuresOf);
  const text = describeRuns(runs, flags.judge);

  if (lacking?.length) {
    text.push(`Not offered, so not tested: ${lacking.join(', ')}.`);
  }
  if (baseline && failures.length === 0) text.push('No case has regressed.');
  if (flags.save && runs[0] && failures.length === 0) {
    const problem = saveBaseline(flags.save, runs[0].model, runs[0].trials);

    if (problem) failures.push(`No baseline was saved. ${problem}`);
    else text.push(`The baseline is saved in ${resolve(flags.save)}.`);
  }

  return {
    text,
    data: { judge: flags.judge, lacking, models: runs },
    failures,
  };
}

function failuresOf({ model, scored, comparison }: ModelRun): string[] {
  const name = labelOf(model);
  if (scored === 0) {
    return [`${name} was not scored: every trial had an error.`];
  }

  const headings: Record<keyof Comparison, string> = {
    regressed: `Regressed on ${name}`,
    unchecked: `In the baseline, but missing or only errors on ${name}`,
  };

  return (['regressed', 'unchecked'] as const).flatMap((kind) => {
    const ids = comparison?.[kind] ?? [];
    return ids.length > 0 ? `${headings[kind]}: ${ids.join(', ')}` : [];
  });
}
