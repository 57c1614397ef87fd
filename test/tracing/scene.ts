import { context, trace } from '@opentelemetry/api';
import { onTestFinished } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { runLLM } from '../../src/llm.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { listRuns, readTrace } from '../../src/tracing/spanTable.ts';
import { startTracing } from '../../src/tracing/start.ts';
import { traceAgent, traceLLM, traceTool } from '../../src/tracing/wrappers.ts';
import { clock } from '../providers/serve.ts';
import { newHome } from '../store/home.ts';

export const askClock = { calls: [{ name: 'clock', args: {} }] };

/** Tracing, switched on in an empty home for the rest of the test. */
export async function tracing() {
  const home = newHome();
  const notices = [];

  await startTracing((text) => notices.push(text));
  onTestFinished(() => {
    trace.disable();
    context.disable();
  });

  return { home, notices };
}

export function run({ agent = runAgent, tools = [clock], ...options } = {}) {
  const traced = traceAgent(agent, 'test');

  return traced({
    userMessage: 'Hi',
    memory: tempMemory(),
    llm: traceLLM(runLLM),
    tools: tools.map(traceTool),
    ...options,
  });
}

export async function lastTrace() {
  const [last] = await listRuns(1);

  return readTrace(last.traceId);
}

/** Each span as `parent > name`, leaving out the saves. */
export function outline(spans) {
  const names = new Map(spans.map((span) => [span.spanId, span.name]));

  return spans
    .filter(({ name }) => name !== 'save_messages')
    .map(({ name, parentId }) =>
      parentId ? `${names.get(parentId)} > ${name}` : name,
    );
}
