import { AgentError } from '../../src/errors.ts';
import { oneLine } from '../../src/text/plain.ts';
import { notice } from '../practice/faults.ts';
import type { Step } from '../practice/script.ts';
import { type Cue, cueOf, gist } from './cue.ts';
import { readTape, type Take } from './tape.ts';

/** A step for the practice server that answers from a recording. */
export function replayer(path: string): { step: Step; label: string } {
  const takes = readTape(path);
  if (!takes?.length) {
    throw new AgentError(
      `There is no recording in ${path}. Make one with --record.`,
    );
  }

  const models = [...new Set(takes.map(({ model }) => model))].join(', ');

  return {
    label: `a replay of ${oneLine(models)}: recorded replies, not a live model`,
    step(request) {
      const cue = cueOf(request);
      const prompt = gist(cue.prompt);
      const samePrompt = takes.filter((take) => gist(take.prompt) === prompt);

      // The sort is stable, so of two equal takes the later one wins.
      const best = samePrompt
        .filter((take) => fits(take, cue) && follows(take, cue))
        .sort((a, b) => likeness(a, cue) - likeness(b, cue))
        .at(-1);
      if (best) return best.reply;

      const why = whyNot(cue, samePrompt, takes);
      return notice(`This request was not recorded in ${path}. ${why}`);
    },
  };
}

/** A reply to a call that worked must never answer one that was denied. */
function fits(take: Take, cue: Cue): boolean {
  return (
    take.format === cue.format &&
    take.since.join('\n') === cue.since.join('\n') &&
    take.tools.length > 0 === cue.tools.length > 0 &&
    (take.reply.calls ?? []).every(({ name }) => cue.tools.includes(name))
  );
}

/** An agent that forgets must not seem to remember. */
function follows({ after }: Take, cue: Cue): boolean {
  return after === undefined || cue.earlier.map(gist).includes(gist(after));
}

function likeness(take: Take, cue: Cue): number {
  const isNext = gist(take.after ?? '') === gist(cue.earlier.at(-1) ?? '');

  return (
    8 * Number(take.system === cue.system) +
    4 * Number(take.tools.join() === cue.tools.join()) +
    2 * Number(take.after !== undefined) +
    Number(isNext)
  );
}

function whyNot(cue: Cue, samePrompt: Take[], takes: Take[]): string {
  const after = samePrompt.find((take) => fits(take, cue))?.after;
  if (after) {
    return `It was recorded after "${oneLine(after)}", which this one lacks.`;
  }
  if (samePrompt.length > 0) {
    return 'The message was, but with other tools or another outcome of a call.';
  }

  const prompts = [...new Set(takes.map(({ prompt }) => oneLine(prompt, 76)))];
  return ['Try one of these:', ...prompts.slice(0, 20)].join('\n  ');
}
