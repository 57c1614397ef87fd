import type { Subject } from '../../evals/attempt.ts';
import type { EvalOptions } from '../../evals/run.ts';
import {
  compareWordings,
  trialsPerRepeat,
  type WordingResult,
} from '../../evals/wording.ts';
import { isPractice } from '../../model/providers.ts';
import { oneLine } from '../../text/plain.ts';
import { table } from '../../text/table.ts';
import { labelOf, type Outcome } from './outcome.ts';
import { withProgress } from './progress.ts';

/** Runs the wording experiment on each subject in turn. */
export async function evalWording(
  subjects: Subject[],
  options: EvalOptions,
): Promise<Outcome> {
  const text: string[] = [];
  const failures: string[] = [];
  const models: object[] = [];

  for (const subject of subjects) {
    const { name: model } = subject;
    const total = trialsPerRepeat * options.repeats;

    const wordings = await withProgress(model, total, (onTrial) =>
      compareWordings(subject, { ...options, onTrial }),
    );
    models.push({ model, practice: isPractice(model), wordings });

    text.push(
      oneLine(`How often ${labelOf(model)} chose the weather tool`),
      table([
        ['name', 'description', 'needed', 'not needed'],
        ...wordings.map(rowOf),
      ]),
    );

    const errors = wordings.flatMap((wording) => wording.errors);
    if (errors.length > 0) {
      failures.push(`${errors.length} trials are left out. ${errors[0]}`);
    }
  }

  return { text, data: { models }, failures };
}

function rowOf(result: WordingResult): string[] {
  const counts = [result.whenNeeded, result.whenNot].map(
    ({ chosen, asked }) => `${chosen}/${asked}`,
  );

  return [result.name, oneLine(result.description, 40), ...counts];
}
