import { runAgent } from '../../src/agent.ts';
import { runLLM } from '../../src/llm.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { listRuns, readTrace } from '../../src/tracing/spanTable.ts';
import { startTracing } from '../../src/tracing/start.ts';
import { traceAgent, traceLLM, traceTool } from '../../src/tracing/wrappers.ts';
import { tools } from './agentlings.ts';
import { type Ask, instructions } from './task.ts';

await startTracing((problem) => {
  console.error(problem);
  process.exit(1);
});

const agent = traceAgent(runAgent, 'bench');
let steps = 0;

// The run returns only once its spans are in SQLite, so that is timed too.
export const ask: Ask = async ({ message, maxSteps }) => {
  const result = await agent({
    userMessage: message,
    system: instructions,
    memory: tempMemory(),
    llm: traceLLM(runLLM),
    tools: tools.map(traceTool),
    maxSteps,
  });
  steps = maxSteps;

  if (result.status !== 'done') throw new Error(JSON.stringify(result));
  return result.text;
};

// After the timing, so that reading the trace back is not part of it.
process.once('beforeExit', async () => {
  const [run] = await listRuns(1);
  const spans = await readTrace(run?.traceId ?? '');
  const calls = spans.filter(({ name, ms }) => ms && name.startsWith('chat'));

  if (calls.length !== steps) {
    throw new Error(`${calls.length} of ${steps} model calls were traced.`);
  }
});
