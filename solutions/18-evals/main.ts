// Somebody has "tidied" the weather tool. Does the gate notice?

import { fileURLToPath } from 'node:url';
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
import { reworded } from '../../src/evals/wording.ts';
import { llmFor } from '../../src/llmFor.ts';
import { configuredModel } from '../../src/model/providers.ts';
import { listNotes, readNote, writeNote } from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import type { Tool } from '../../src/types.ts';

const dataSet = new URL('../../src/evals/assistant.jsonl', import.meta.url);
const tidied = reworded(getWeather, {
  name: 'get_weather',
  description: 'Gets data.',
});

async function score(label: string, weather: Tool): Promise<Tallies> {
  const name = configuredModel();
  const llm = llmFor(name);
  const tools = [getTime, weather, listNotes, readNote, writeNote];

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
    await score('Before', getWeather),
    await score('After', tidied),
  );

  console.log(`Regressed: ${regressed.join(', ') || 'none'}`);
  if (unchecked.length > 0) console.log(`Unchecked: ${unchecked.join(', ')}`);

  return exitStatus.done;
});
