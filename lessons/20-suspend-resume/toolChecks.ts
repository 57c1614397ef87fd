import * as z from 'zod';
import { toolResult } from '#agent/toolResult.ts';
import { ask } from '#agent/workflow/ask.ts';
import { runAsTool } from '#agent/workflow/runAsTool.ts';
import { findWorkflowRun } from '#agent/workflow/runTable.ts';
import { step } from '#agent/workflow/step.ts';
import { type Workflow, workflow } from '#agent/workflow/workflow.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';
import { toolCall } from '../../course/check/props.ts';
import type { LLM } from '../../src/types.ts';

/** Asks the model for a dish, and then the person how many they want. */
const order: Workflow<unknown> = workflow({
  name: 'order',
  description: 'Orders food.',
  input: z.unknown(),
  output: z.string(),
  steps: (start) =>
    start
      .next(
        step({
          name: 'dish',
          input: z.unknown(),
          output: z.string(),
          run: async (_, { llm }) =>
            (await llm({ messages: [] })).message.content ?? '',
        }),
      )
      .next(
        ask({
          name: 'count',
          input: z.string(),
          answer: z.number(),
          question: () => 'How many?',
        }),
      )
      .map((count, { resultOf }) => `${count} ${resultOf('dish')}`),
});

const signal = new AbortController().signal;
const inTool = 'workflow/runAsTool.ts runAsTool';

export const toolChecks: Check[] = [
  check(
    'A workflow pauses its tool call, and carries on in the next',
    inTool,
    async () => {
      let asked = 0;
      const llm: LLM = async () => ({
        message: {
          role: 'assistant',
          content: ++asked === 1 ? 'soups' : 'pies',
        },
        usage: { inputTokens: 0, outputTokens: 0 },
      });
      const options = { ticket: 'T1', user: 'ada', llm, signal };

      const first = await runAsTool(order, {}, options).catch((error) => {
        must(
          asked > 0 || error.message.startsWith('TODO'),
          'Pass `llm` on to `startRun`, with the rest of the options.',
        );
        throw error;
      });
      const [pending] = toolResult(toolCall('order'), first).pending ?? [];
      must(pending, 'The run is waiting, so return `pause(result.pending)`.', {
        seen: show(first),
      });
      must(
        await findWorkflowRun('ada', 'T1'),
        "Ada has no run called T1. Use the ticket as the run's id, and pass `user` on.",
      );

      const decisions = { [pending.id]: { answer: '2' } };
      mustEqual(
        await runAsTool(order, {}, { ...options, decisions }),
        '2 soups',
        'Pass `decisions` on, and when the run is done, return just its output.',
      );
    },
  ),

  check(
    'A run that fails or is stopped is an error for the model',
    inTool,
    async () => {
      const llm: LLM = () => Promise.reject(new Error('No luck.'));
      const failed = await mustThrow(
        () => runAsTool(order, {}, { ticket: 'T2', user: 'ada', llm, signal }),
        'The run failed, so throw.',
      );
      mustContain(failed.message, 'No luck.', 'Say why, with `result.reason`.');

      const stopped = await mustThrow(
        () =>
          runAsTool(
            order,
            {},
            { ticket: 'T3', user: 'ada', llm, signal: AbortSignal.abort() },
          ),
        'The run was stopped, so throw.',
      );
      mustContain(
        stopped.message,
        'Interrupted',
        'Pass `signal` on, and say why with `result.reason`.',
      );
    },
  ),
];
