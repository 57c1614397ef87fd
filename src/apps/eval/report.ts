import type { Comparison } from '../../evals/gate.ts';
import type { Trial } from '../../evals/run.ts';
import type { Summary } from '../../evals/summary.ts';
import { isPractice } from '../../model/providers.ts';
import { chalk } from '../../text/colour.ts';
import { oneLine } from '../../text/plain.ts';
import { duration, table } from '../../text/table.ts';
import { labelOf, percent, share } from './outcome.ts';

export interface ModelRun extends Summary {
  comparison?: Comparison;
  trials: Trial[];
}

/** What went wrong for each model, then the table that compares them. */
export function describeRuns(runs: ModelRun[], judge: string): string[] {
  const heading = ['model', 'passed', 'errors', 'median', 'tokens', 'cost'];

  return [
    ...runs.map(describeRun),
    table([heading, ...runs.map(rowOf)]),
    describeJudge(runs, judge),
  ];
}

function rowOf(run: ModelRun): string[] {
  const { medianMs, usage, cost } = run;

  return [
    labelOf(run.model),
    share(run.passed, run.scored),
    String(run.errors),
    medianMs === null ? '-' : duration(medianMs),
    `${usage.inputTokens} in, ${usage.outputTokens} out`,
    cost === null ? '-' : `$${cost.toFixed(4)}`,
  ];
}

function describeRun(run: ModelRun): string {
  // A case that fails the same way on each repeat is listed once.
  const problems = new Set(run.trials.flatMap(problemOf));

  const scorers = Object.entries(run.byScorer).map(
    ([name, { passed, scored }]) => `${name} ${passed}/${scored}`,
  );

  return [
    chalk.bold(oneLine(labelOf(run.model))),
    ...problems,
    ...(scorers.length > 0 ? [`By scorer: ${scorers.join(', ')}`] : []),
    ...describeSpread(run),
  ].join('\n');
}

function problemOf({ id, error, scores }: Trial): string[] {
  if (error) return [`${chalk.yellow('!')} ${oneLine(`${id}: ${error}`)}`];

  const failed = Object.values(scores).find((score) => !score.pass);
  if (!failed) return [];

  return [`${chalk.red('✗')} ${oneLine(`${id}: ${failed.reason}`, 160)}`];
}

function describeSpread({ byRepeat, unsteady }: Summary): string[] {
  if (byRepeat.length < 2) return [];

  const rates = byRepeat.map(({ passed, scored }) => percent(passed / scored));

  return [
    `By repeat: ${rates.join(', ')}`,
    oneLine(`Both passed and failed: ${unsteady.join(', ') || 'none'}`, 1000),
  ];
}

function describeJudge(runs: ModelRun[], judge: string): string {
  if (!runs.some((run) => run.byScorer.judge)) return '';

  if (isPractice(judge)) {
    return 'The practice model cannot judge, so it fails every judged case.';
  }

  const tokens = runs.reduce(
    (sum, { judgeUsage }) =>
      sum + judgeUsage.inputTokens + judgeUsage.outputTokens,
    0,
  );
  return oneLine(`The judge was ${judge}. It used ${tokens} tokens more.`);
}
