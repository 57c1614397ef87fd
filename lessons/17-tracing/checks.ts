import { setImmediate as later } from 'node:timers/promises';
import { context, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import {
  NoopSpanProcessor,
  type ReadableSpan,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import { runAgent } from '#agent/agent.ts';
import { runLLM } from '#agent/llm.ts';
import { tempMemory } from '#agent/store/temp.ts';
import { withSpan } from '#agent/tracing/span.ts';
import { saveSpansWith } from '#agent/tracing/spanParts.ts';
import { traceAgent, traceLLM, traceTool } from '#agent/tracing/wrappers.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';
import { fakeTool, user } from '../../course/check/props.ts';
import type { Agent, ToolOptions } from '../../src/types.ts';

const inSpan = 'tracing/span.ts withSpan';
const inAgent = 'tracing/wrappers.ts traceAgent';

/** The spans that end during `work`, in the order that they end. */
async function record(
  work: (ended: ReadableSpan[]) => Promise<unknown>,
): Promise<ReadableSpan[]> {
  const ended: ReadableSpan[] = [];
  const collector = new NoopSpanProcessor();
  collector.onEnd = (span) => ended.push(span);

  context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  trace.setGlobalTracerProvider(
    new TracerProvider({ spanProcessors: [collector] }),
  );

  try {
    await work(ended);
    return ended;
  } finally {
    trace.disable();
    context.disable();
    saveSpansWith(async () => undefined);
  }
}

function spanNamed(name: string, spans: ReadableSpan[]): ReadableSpan {
  const span = spans.find((each) => each.name === name);

  must(span, `No span called "${name}" was ended.`, {
    seen: show(spans.map((each) => each.name)),
  });
  return span;
}

function mustHave(span: ReadableSpan, attributes: object): void {
  for (const [key, value] of Object.entries(attributes)) {
    mustEqual(span.attributes[key], value, `"${span.name}" needs ${key}.`);
  }
}

function textOf(spans: ReadableSpan[]): string {
  return JSON.stringify(spans.map((s) => [s.attributes, s.events, s.status]));
}

export const checks: Check[] = [
  check('A span lasts as long as its work', inSpan, async () => {
    let wasOpen = false;

    const spans = await record(async () => {
      const result = await withSpan('bake', { loaves: 2 }, async (span) => {
        await later();
        wasOpen = span?.isRecording();
        return 'bread';
      });
      mustEqual(result, 'bread', 'Give back what the work gives.');
    });

    must(
      wasOpen,
      'The span ended before the work did, or was not passed to it. Use `await work(span)`.',
    );
    mustHave(spanNamed('bake', spans), { loaves: 2 });
  }),

  check('Spans nest, even when work overlaps', inSpan, async () => {
    const bake = (name: string): Promise<void> =>
      withSpan(name, {}, async () => {
        await later();
        await withSpan(`mix ${name}`, {}, () => later());
      });

    const spans = await record(() => Promise.all([bake('rye'), bake('bun')]));

    for (const name of ['rye', 'bun']) {
      must(
        spanNamed(`mix ${name}`, spans).parentSpanContext?.spanId ===
          spanNamed(name, spans).spanContext().spanId,
        `"mix ${name}" is not a child of "${name}". Run the work inside \`startActiveSpan\`.`,
      );
    }
  }),

  check('A failure is marked, and thrown again', inSpan, async () => {
    const error = new RangeError('PIN 4321 is wrong');

    const spans = await record(async () => {
      const thrown = await mustThrow(
        () => withSpan('pay', {}, () => Promise.reject(error)),
        'The work threw, and `withSpan` hid it. Throw the error again.',
      );
      must(thrown === error, 'Throw the very error that you caught.');
    });

    const span = spanNamed('pay', spans);
    must(
      span.status.code === SpanStatusCode.ERROR,
      'The span looks fine. Call `markFailed` before it ends.',
    );
    mustHave(span, { 'error.type': 'RangeError' });
    must(
      !textOf(spans).includes('4321'),
      "The span holds the error's message, which can quote anything. Leave it to `markFailed`.",
    );
  }),

  check('The outermost span waits for the save', inSpan, async () => {
    for (const work of [() => 'fine', () => Promise.reject(new Error('No'))]) {
      await record(async (ended) => {
        const saves: number[] = [];
        saveSpansWith(async () => {
          const count = ended.length;
          await later();
          saves.push(count);
        });

        const outer = withSpan('outer', {}, () => withSpan('inner', {}, work));
        await outer.catch(() => undefined);

        must(
          saves.length > 0,
          'The program may exit as soon as the outermost span is over, even if it failed. First `await saveSpans()`.',
        );
        mustEqual(
          saves,
          [2],
          'Save once, after the outermost span has ended. These are the numbers of ended spans at each save.',
        );
      });
    }
  }),

  check(
    'A model call records its model and tokens',
    'tracing/wrappers.ts traceLLM',
    async ({ server }) => {
      const usage = { prompt_tokens: 31, completion_tokens: 7 };
      server.play({ text: 'Walrus.', usage });
      const request = { messages: [user('Walrus?')], model: 'openai/tiny' };

      const spans = await record(async () => {
        const reply = await traceLLM(runLLM)(request);
        mustEqual(reply?.message.content, 'Walrus.', 'Give back the reply.');
      });

      must(
        spanNamed('chat tiny', spans).kind === SpanKind.CLIENT,
        "A model's span should be marked as a call to another service. In `withSpan`, use `spanOptions(attributes)`.",
      );
      mustHave(spanNamed('chat tiny', spans), {
        'gen_ai.request.model': 'tiny',
        'gen_ai.usage.input_tokens': 31,
        'gen_ai.usage.output_tokens': 7,
      });
      must(
        !textOf(spans).includes('Walrus'),
        "Keep words out of the model's span. A guardrail may yet refuse them.",
      );
    },
  ),

  check(
    'A traced tool is still the same tool',
    'tracing/wrappers.ts traceTool',
    async () => {
      const options = { ticket: 'T1' } as ToolOptions;
      const book = fakeTool('book', (args, given) => [args, given], {
        needsApproval: true,
        timeoutMs: 5,
      });
      const untraced = book.run;
      const traced = traceTool(book);

      must(
        traced.needsApproval && traced.timeoutMs === 5,
        'Keep every other field. With `needsApproval` lost, a tool would run without asking.',
      );
      must(book.run === untraced, 'Make a copy. Leave the tool as it is.');

      const spans = await record(async () => {
        mustEqual(
          await traced.run({ city: 'Oslo' }, options),
          [{ city: 'Oslo' }, options],
          'Pass on both the arguments and the options, and give back the output.',
        );
      });

      mustHave(spanNamed('execute_tool book', spans), {
        'gen_ai.operation.name': 'execute_tool',
        'gen_ai.tool.name': 'book',
      });
    },
  ),

  check('A run is a span that says how it ended', inAgent, async () => {
    const stopped = { status: 'stopped', reason: 'No.' } as const;
    const turn = { tools: [], thread: { user: 'ada', name: 'main' } };

    const spans = await record(async () => {
      const result = await traceAgent(async () => stopped, 'chef')(turn);
      mustEqual(result, stopped, "Give back the agent's result.");
    });

    mustHave(spanNamed('invoke_agent chef', spans), {
      'gen_ai.agent.name': 'chef',
      'user.id': 'ada',
      'agentlings.status': 'stopped',
    });
  }),

  check('A trace holds only what was saved', inAgent, async ({ server }) => {
    server.play('Noted.');
    const guarded: Agent = (options) =>
      runAgent({ ...options, userMessage: 'My PIN is ****' });
    const agent = traceAgent(guarded, 'bank');

    const spans = await record(() =>
      agent({ userMessage: 'My PIN is 4321', tools: [], memory: tempMemory() }),
    );

    must(
      !textOf(spans).includes('4321'),
      'The trace holds what a guardrail took out. Do not record `userMessage`.',
    );
    mustContain(
      textOf(spans),
      'My PIN is ****',
      'The saved messages are not in the trace. Hand the agent `withSavesTraced(options)`.',
    );
  }),
];
