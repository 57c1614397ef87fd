import { existsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { AgentError, messageOf } from '../errors.ts';
import { readText } from '../text/file.ts';
import { oneLine } from '../text/plain.ts';
import type { Trial } from './run.ts';
import { type Tallies, tallyTrials } from './summary.ts';

const count = z.int().min(0);

const baselineSchema = z.object({
  model: z.string(),
  cases: z
    .array(z.object({ id: z.string(), passed: count, scored: count }))
    .min(1),
});

/** Reads what `saveBaseline` wrote. */
export function readBaseline(path: string): Tallies {
  const text = readText(path);
  if (text === undefined) {
    throw new AgentError(`There is no file ${path}. Make it with --save.`);
  }

  try {
    const { cases } = baselineSchema.parse(JSON.parse(text));
    return new Map(cases.map(({ id, ...tally }) => [id, tally]));
  } catch (error) {
    const why =
      error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);

    throw new AgentError(
      `${path} is not a baseline. Make one with --save and a new file name.\n` +
        oneLine(why),
    );
  }
}

/** Throws if a baseline cannot go here, or would replace some other file. */
export function checkPlaceForBaseline(path: string): void {
  if (!existsSync(dirname(path))) {
    throw new AgentError(`There is no folder ${dirname(path)}. Make it first.`);
  }
  if (existsSync(path)) readBaseline(path);
}

/** Keeps how each case did, in a file. If it cannot, it gives the reason. */
export function saveBaseline(
  path: string,
  model: string,
  trials: Trial[],
): string | undefined {
  const tallies = tallyTrials(trials, 'id');

  // A case with no score would be left unguarded from now on.
  const missed = trials.find((trial) => !tallies.has(trial.id));
  if (missed) return `${missed.id} had only errors, so run it again.`;

  const cases = [...tallies].map(([id, tally]) => ({ id, ...tally }));
  try {
    writeFileSync(path, `${JSON.stringify({ model, cases }, null, 2)}\n`);
  } catch (error) {
    return messageOf(error);
  }
}
