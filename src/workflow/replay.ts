// A run carries on by starting again from the top. These two functions are
// what make the second time through differ from the first.

import type { Decisions } from '../types.ts';
import type { Question } from './answer.ts';
import { Declined, Suspended } from './flow.ts';
import type { Journal } from './journal.ts';

/** Gives the result that the journal has for a path, or makes and saves it. */
export async function once(
  journal: Journal,
  path: string,
  work: () => Promise<unknown>,
): Promise<unknown> {
  // `false`, `0` and `undefined` are results too.
  if (journal.entries.has(path)) return journal.entries.get(path);

  const value = await work();
  await journal.save(path, value);

  return value;
}

/**
 * Gives the person's answer, once there is one that fits. Until then it throws
 * `Suspended`, and if they say no, `Declined`.
 */
export async function answerTo(
  question: Question,
  decisions: Decisions,
): Promise<unknown> {
  const decision = decisions[question.id];
  if (decision === false) throw new Declined();

  // A bare yes approves a call, but it answers no question.
  if (decision === undefined || decision === true) {
    throw new Suspended([question.pending()]);
  }

  const reading = await question.read(decision.answer);
  if (!reading.ok) throw new Suspended([question.pending(reading.problem)]);

  return reading.answer;
}
