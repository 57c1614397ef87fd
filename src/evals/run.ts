import pMap from 'p-map';
import { ModelError } from '../model/errors.ts';
import { metered } from '../model/usage.ts';
import type { LLM, Usage } from '../types.ts';
import { type Attempt, attemptCase, type Subject } from './attempt.ts';
import type { Case } from './cases.ts';
import { type Scores, scoreAttempt } from './score.ts';

/** One case, tried once. */
export interface Trial {
  id: string;
  /** Counts from 1. */
  repeat: number;
  /** An error is the provider's failure, and says nothing about the model. */
  outcome: 'pass' | 'fail' | 'error';
  attempt?: Attempt;
  scores: Scores;
  error?: string;
  /** The judge is in neither `ms` nor `usage`. */
  ms: number;
  usage: Usage;
  judgeUsage: Usage;
}

export interface EvalOptions {
  judge: LLM;
  repeats: number;
  /** How many trials may be under way at once. */
  concurrency: number;
  onTrial?: (trial: Trial) => void;
}

/** Tries every case, `repeats` times over. The trials come back in order. */
export function runEval(
  cases: Case[],
  subject: Subject,
  { judge, repeats, concurrency, onTrial }: EvalOptions,
): Promise<Trial[]> {
  const rounds = Array.from({ length: repeats }, (_, index) =>
    cases.map((testCase) => ({ testCase, repeat: index + 1 })),
  );

  return pMap(
    rounds.flat(),
    async ({ testCase, repeat }) => {
      const trial = await runTrial(testCase, repeat, subject, judge);
      onTrial?.(trial);

      return trial;
    },
    { concurrency },
  );
}

async function runTrial(
  testCase: Case,
  repeat: number,
  subject: Subject,
  judge: LLM,
): Promise<Trial> {
  const trial: Trial = {
    id: testCase.id,
    repeat,
    outcome: 'error',
    scores: {},
    ms: 0,
    usage: { inputTokens: 0, outputTokens: 0 },
    judgeUsage: { inputTokens: 0, outputTokens: 0 },
  };

  try {
    const start = performance.now();
    const llm = metered(subject.llm, trial.usage);
    trial.attempt = await attemptCase(testCase, { ...subject, llm });
    trial.ms = Math.round(performance.now() - start);

    const meteredJudge = metered(judge, trial.judgeUsage);
    trial.scores = await scoreAttempt(testCase, trial.attempt, meteredJudge);

    const passed = Object.values(trial.scores).every((score) => score.pass);
    trial.outcome = passed ? 'pass' : 'fail';
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;

    trial.error = (trial.attempt ? 'The judge failed. ' : '') + error.message;
  }

  return trial;
}
