import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { overloaded, wrongKey } from '../../course/practice/faults.ts';
import { runLLM } from '../../src/llm.ts';
import { llmFor } from '../../src/llmFor.ts';
import { forget } from '../../src/store/forget.ts';
import { withSpan } from '../../src/tracing/span.ts';
import {
  listRuns,
  readTrace,
  writeSpans,
} from '../../src/tracing/spanTable.ts';
import { traceLLM } from '../../src/tracing/wrappers.ts';
import { clock, serve } from '../providers/serve.ts';
import { ada, bob, filesHolding } from '../store/home.ts';
import { askClock, lastTrace, outline, run, tracing } from './scene.ts';

const server = await serve();

test('a run is stored by the time it returns, with its tokens', async () => {
  await tracing();
  const usage = (n) => ({ prompt_tokens: n, completion_tokens: 1 });
  server.play(
    { ...askClock, usage: usage(10) },
    { text: 'Noon.', usage: usage(20) },
  );

  expect(await run()).toEqual({ status: 'done', text: 'Noon.' });

  const spans = await lastTrace();
  expect(outline(spans)).toEqual([
    'invoke_agent test',
    'invoke_agent test > chat practice',
    'invoke_agent test > execute_tool clock',
    'invoke_agent test > chat practice',
  ]);
  expect(spans[1].attributes).toEqual({
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'practice',
    'gen_ai.request.model': 'practice',
    'gen_ai.usage.input_tokens': 10,
    'gen_ai.usage.output_tokens': 1,
  });
  expect(await listRuns(9)).toMatchObject([
    { inputTokens: 30, outputTokens: 2 },
  ]);
});

test('an agent inside a tool nests under that tool', async () => {
  await tracing();
  server.play(askClock, 'Inner.', 'Outer.');

  await run({ tools: [{ ...clock, run: () => run() }] });

  expect(outline(await lastTrace())).toContain(
    'execute_tool clock > invoke_agent test',
  );
  expect(await listRuns(9)).toHaveLength(1);
});

test('runs at the same time keep to their own traces and users', async () => {
  await tracing();
  await Promise.all([ada, bob].map((thread) => run({ thread })));

  const users = [];
  for (const { traceId } of await listRuns(9)) {
    users.push((await readTrace(traceId)).map((span) => span.user).join());
  }
  expect(users.sort()).toEqual(['ada,ada,ada', 'bob,bob,bob']);
});

test('each retry is a span, and a failure gives its kind', async () => {
  await tracing();
  server.play(overloaded, wrongKey);
  const llm = llmFor('practice', {
    llm: traceLLM(runLLM),
    wait: async () => {},
  });

  await expect(run({ llm })).rejects.toThrow(/key/);

  const spans = await lastTrace();
  expect(spans.map((span) => span.attributes['error.type'])).toEqual([
    'ModelError.key',
    'ModelError.server',
    'ModelError.key',
  ]);
});

test('Ctrl-C leaves a trace that shows the tool which hung', async () => {
  await tracing();
  server.play(askClock);
  const controller = new AbortController();
  const hang = () => new Promise(() => controller.abort());

  await run({ tools: [{ ...clock, run: hang }], signal: controller.signal });

  const spans = await lastTrace();
  expect(spans[0].attributes['agentlings.status']).toBe('stopped');
  expect(spans.filter((span) => span.ms === null)).toMatchObject([
    { name: 'execute_tool clock' },
  ]);
});

test('a run can be seen while it is still going', async () => {
  await tracing();

  await withSpan('slow', {}, () =>
    vi.waitFor(
      async () => expect(await listRuns(1)).toMatchObject([{ ms: null }]),
      60_000,
    ),
  );

  expect((await listRuns(1))[0].ms).toBeGreaterThan(0);
});

test('ten times the steps take about ten times the room', async () => {
  await tracing();
  const message = {
    role: 'assistant',
    content: null,
    tool_calls: [
      {
        id: 'a',
        type: 'function',
        function: { name: 'clock', arguments: '{}' },
      },
    ],
  };
  const usage = { inputTokens: 1, outputTokens: 1 };
  const llm = traceLLM(async () => ({ message, usage }));

  await run({ llm, maxSteps: 20 });
  const small = JSON.stringify(await lastTrace()).length;
  await run({ llm, maxSteps: 200 });
  const large = JSON.stringify(await lastTrace()).length;

  expect(large / small).toBeGreaterThan(9);
  expect(large / small).toBeLessThan(11);
});

test('a trace is deleted, whole, after 14 days', async () => {
  await tracing();
  const span = (traceId, days, parentId = null) => ({
    ...{ traceId, parentId, spanId: `${days}`, user: 'me', name: traceId },
    ...{ position: 0, ms: 1, attributes: {} },
    started: Date.now() - days * 86_400_000,
  });
  await writeSpans([span('old', 15), span('old', 1, '15'), span('kept', 13)]);

  await run();

  expect(await readTrace('old')).toEqual([]);
  expect(await readTrace('kept')).toHaveLength(1);
});

test("forgetting a user removes their traces and nobody else's", async () => {
  const { home } = await tracing();
  await run({ thread: ada, userMessage: 'I keep ferrets' });
  await run({ thread: bob });
  expect(filesHolding(home, 'ferrets')).not.toEqual([]);

  await forget('ada');

  expect(filesHolding(home, 'ferrets')).toEqual([]);
  expect(await listRuns(9)).toMatchObject([{ user: 'bob' }]);
});

test('a damaged database costs one notice, and no answer', async () => {
  const { home, notices } = await tracing();
  writeFileSync(join(home, 'agent.sqlite'), 'Not a database. '.repeat(99));

  expect((await run()).status).toBe('done');
  expect((await run()).status).toBe('done');

  expect(notices).toEqual([expect.stringMatching(/not saved.*damaged/)]);
});

test('OTEL_SDK_DISABLED switches tracing off', async () => {
  vi.stubEnv('OTEL_SDK_DISABLED', 'true');
  await tracing();

  expect((await run()).status).toBe('done');
  expect(await listRuns(1)).toEqual([]);
});
