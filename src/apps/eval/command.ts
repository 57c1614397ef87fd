import type { Subject } from '../../evals/attempt.ts';
import { withMaskedRequests } from '../../guardrails/secrets.ts';
import { llmFor } from '../../llmFor.ts';
import { configuredModel } from '../../model/providers.ts';
import { visibleJson } from '../../text/plain.ts';
import type { LLM } from '../../types.ts';
import { exitStatus, warn } from '../command.ts';
import { evalConnect4 } from './connect4.ts';
import { evalDataSet } from './dataSet.ts';
import { type EvalFlags, help, readEvalFlags } from './flags.ts';
import type { Outcome } from './outcome.ts';
import { offeredTools } from './tools.ts';
import { evalWording } from './wording.ts';

/** Does what `npm run eval -- ARGS` asks. Gives the exit status. */
export async function evalCommand(args: string[]): Promise<number> {
  const flags = readEvalFlags(args);
  if (flags.help) {
    console.log(help);
    return exitStatus.done;
  }

  const { text, data, failures } = await evaluate(flags);

  if (flags.json) console.log(visibleJson({ ...data, failures }));
  else console.log(text.filter(Boolean).join('\n\n'));

  for (const failure of failures) warn(failure);
  return failures.length > 0 ? exitStatus.failed : exitStatus.done;
}

/** Runs what the flags ask for, and prints no results. */
export async function evaluate(flags: EvalFlags): Promise<Outcome> {
  const { what, repeats, concurrency, judge = configuredModel() } = flags;

  const tools = await offeredTools();
  const names = new Set(flags.model ?? [configuredModel()]);
  const subjects = [...names].map(
    (name): Subject => ({ name, llm: modelNamed(name), tools }),
  );
  if (what === 'connect4') return evalConnect4(subjects, repeats ?? 2);

  const options = {
    judge: modelNamed(judge),
    repeats: repeats ?? 1,
    concurrency,
  };
  if (what === 'wording') return evalWording(subjects, options);

  return evalDataSet(subjects, options, { ...flags, judge });
}

// A case may have been copied from a real conversation, with a key in it.
function modelNamed(name: string | undefined): LLM {
  return withMaskedRequests(llmFor(name));
}
