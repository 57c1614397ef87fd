import { expect, test } from 'vitest';
import { withLongTermMemory } from '../../src/context/longTerm.ts';
import { runLLM } from '../../src/llm.ts';
import { openMemory } from '../../src/memory.ts';
import { traceRecall } from '../../src/tracing/recall.ts';
import { saveSpans } from '../../src/tracing/spanParts.ts';
import { traceLLM } from '../../src/tracing/wrappers.ts';
import { serve } from '../providers/serve.ts';
import { ada } from '../store/home.ts';
import { askClock, lastTrace, outline, run, tracing } from './scene.ts';

const server = await serve();

test('recall is a span of its own, once a turn, before the model', async () => {
  await tracing();
  server.play(askClock, 'Noon.');
  const remember = (llm) => withLongTermMemory(llm, { thread: ada });

  let recallMs: number | null | undefined;
  async function ask(request) {
    await saveSpans();
    recallMs ??= (await lastTrace())[1].ms ?? -1;
    return runLLM(request);
  }

  await run({
    llm: traceRecall(remember, traceLLM(ask)),
    memory: openMemory(ada),
  });

  const spans = await lastTrace();
  expect(outline(spans)).toEqual([
    'invoke_agent test',
    'invoke_agent test > retrieval recall',
    'invoke_agent test > chat practice',
    'invoke_agent test > execute_tool clock',
    'invoke_agent test > chat practice',
  ]);
  // It had ended by the time the model was asked.
  expect(recallMs).toBe(spans[1].ms);
});
