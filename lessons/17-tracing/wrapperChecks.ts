import { SpanKind } from '@opentelemetry/api';
import { runAgent } from '#agent/agent.ts';
import { runLLM } from '#agent/llm.ts';
import { tempMemory } from '#agent/store/temp.ts';
import { traceAgent, traceLLM, traceTool } from '#agent/tracing/wrappers.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
} from '../../course/check/check.ts';
import { fakeTool, user } from '../../course/check/props.ts';
import type { Agent, ToolOptions } from '../../src/types.ts';
import { mustHave, record, spanNamed, textOf } from './rig.ts';

const inAgent = 'tracing/wrappers.ts traceAgent';

export const wrapperChecks: Check[] = [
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
