// A new tool cannot break the old ones. Or can it?

import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { exitStatus, runCommand } from '../../src/apps/command.ts';
import { labelOf } from '../../src/apps/eval/outcome.ts';
import { readCases } from '../../src/evals/cases.ts';
import { compareRuns } from '../../src/evals/gate.ts';
import { runEval } from '../../src/evals/run.ts';
import {
  summarise,
  type Tallies,
  tallyTrials,
} from '../../src/evals/summary.ts';
import { llmFor } from '../../src/llmFor.ts';
import { configuredModel } from '../../src/model/providers.ts';
import { defineTool } from '../../src/tool.ts';
import { listNotes, readNote, writeNote } from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import type { Tool } from '../../src/types.ts';

const dataSet = new URL('../../src/evals/assistant.jsonl', import.meta.url);
const usual = [getTime, getWeather, listNotes, readNote, writeNote];

const getRain = defineTool({
  name: 'get_rain',
  description: 'Get the total rain in a city last year.',
  parameters: z.object({ city: z.string() }),
  run: () => 'An eval never runs a tool, so this is never seen.',
});

async function score(label: string, tools: Tool[]): Promise<Tallies> {
  const name = configuredModel();
  const llm = llmFor(name);

  const trials = await runEval(
    readCases(fileURLToPath(dataSet), tools),
    { name, llm, tools },
    { judge: llm, repeats: 1, concurrency: 4 },
  );

  const { passed, scored, errors } = summarise(name, trials);
  console.log(
    `${label}: ${labelOf(name)} passed ${passed}/${scored}, ${errors} errors`,
  );

  return tallyTrials(trials, 'id');
}

await runCommand(async () => {
  const { regressed, unchecked } = compareRuns(
    await score('Before', usual),
    await score('After', [getRain, ...usual]),
  );

  console.log(`Regressed: ${regressed.join(', ') || 'none'}`);
  if (unchecked.length > 0) console.log(`Unchecked: ${unchecked.join(', ')}`);

  return exitStatus.done;
});
