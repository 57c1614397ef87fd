import * as z from 'zod';
import { readObject } from '../model/format.ts';
import type { JSONSchema, LLM } from '../types.ts';
import type { Attempt } from './attempt.ts';
import type { Case } from './cases.ts';
import { containsText } from './matches.ts';
import {
  judgeAnswer,
  rightArguments,
  rightTools,
  type Score,
} from './scorers.ts';

export type Scores = Partial<
  Record<
    'reply' | 'tools' | 'arguments' | 'contains' | 'schema' | 'judge',
    Score
  >
>;

const noAnswer: Score = { pass: false, reason: 'no answer' };

/** Applies each scorer that the case asks for. */
export async function scoreAttempt(
  { input, calls, contains, schema, judge: rubric }: Case,
  attempt: Attempt,
  judge: LLM,
): Promise<Scores> {
  const { answer, badReply } = attempt;
  const scores: Scores = {};

  if (badReply) scores.reply = { pass: false, reason: badReply };

  if (calls) {
    const names = calls.map((call) => call.tool);
    scores.tools = rightTools(names, attempt.calls);
  }

  const withArgs = calls?.flatMap(({ tool, args }) =>
    args ? { tool, args } : [],
  );
  if (withArgs?.length)
    scores.arguments = rightArguments(withArgs, attempt.calls);

  if (contains) {
    scores.contains =
      answer === undefined ? noAnswer : answerContains(contains, answer);
  }
  if (schema) {
    scores.schema =
      answer === undefined ? noAnswer : await fitsSchema(schema, answer);
  }
  if (rubric) {
    const task = { rubric, input, attempt };
    scores.judge =
      answer === undefined ? noAnswer : await judgeAnswer(task, judge);
  }

  return scores;
}

/** Does the answer hold every one of these texts? */
function answerContains(parts: string[], answer: string): Score {
  const missing = parts.find((part) => !containsText(answer, part));

  return missing === undefined
    ? { pass: true, reason: 'every text was found' }
    : { pass: false, reason: `expected "${missing}" in: ${answer}` };
}

/** Is the answer JSON that fits this JSON Schema? */
export async function fitsSchema(
  schema: JSONSchema,
  answer: string,
): Promise<Score> {
  const result = await readObject(z.fromJSONSchema(schema), answer);

  return { pass: result.ok, reason: result.ok ? 'it fits' : result.problem };
}
