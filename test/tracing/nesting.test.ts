import { expect, test } from 'vitest';
import * as z from 'zod';
import { withLongTermMemory } from '../../src/context/longTerm.ts';
import { runLLM } from '../../src/llm.ts';
import { openMemory } from '../../src/memory.ts';
import { markRecallFailed, traceRecall } from '../../src/tracing/recall.ts';
import { saveSpans } from '../../src/tracing/spanParts.ts';
import { traceLLM } from '../../src/tracing/wrappers.ts';
import { step } from '../../src/workflow/step.ts';
import { runWorkflow, workflow } from '../../src/workflow/workflow.ts';
import { clock, serve } from '../providers/serve.ts';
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

test("recall's span says that it failed, though the turn goes on", async () => {
  await tracing();
  await openMemory({ ...ada, name: 'old' }).addMessages([
    { role: 'user', content: 'I keep bees.' },
  ]);
  server.play('Hello.');
  const remember = (llm) =>
    withLongTermMemory(llm, {
      thread: ada,
      model: 'ollama/',
      onFault: markRecallFailed,
    });

  const result = await run({
    llm: traceRecall(remember, traceLLM(runLLM)),
    memory: openMemory(ada),
  });

  const failed = (await lastTrace()).filter(
    ({ attributes }) => attributes['error.type'],
  );
  expect(result).toEqual({ status: 'done', text: 'Hello.' });
  expect(failed.map(({ name }) => name)).toEqual(['retrieval recall']);
});

test("a workflow's steps nest under the tool that ran it", async () => {
  await tracing();
  server.play(askClock, 'Noon.');

  const shapes = { input: z.string(), output: z.string() };
  const shout = step({ name: 'shout', ...shapes, run: (text) => `${text}!` });
  const flow = workflow({
    ...{ name: 'crier', description: 'Shouts.', ...shapes },
    steps: (start) => start.next(shout),
  });
  const tool = {
    ...clock,
    run: () => runWorkflow(flow, 'noon', { user: 'ada' }),
  };

  await run({ tools: [tool], thread: ada });

  const spans = await lastTrace();
  expect(outline(spans).slice(3, 5)).toEqual([
    'execute_tool clock > invoke_workflow crier',
    'invoke_workflow crier > step shout',
  ]);
  expect(new Set(spans.map((span) => span.user))).toEqual(new Set(['ada']));
});
