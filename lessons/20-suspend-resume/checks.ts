import { setImmediate as tick } from 'node:timers/promises';
import * as z from 'zod';
import { toolResult } from '#agent/toolResult.ts';
import { Declined, type Question } from '#agent/workflow/answer.ts';
import { ask } from '#agent/workflow/ask.ts';
import { Suspended } from '#agent/workflow/flow.ts';
import type { Journal } from '#agent/workflow/journal.ts';
import { answerTo, once } from '#agent/workflow/replay.ts';
import { runAsTool } from '#agent/workflow/runAsTool.ts';
import { findRun } from '#agent/workflow/runTable.ts';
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
import type { Decisions, LLM, Pending } from '../../src/types.ts';

/** A journal whose saves take a moment, as real ones do. */
function journalOf(start: [string, unknown][] = []): Journal {
  const entries = new Map(start);

  return {
    entries,
    async save(path, value) {
      await tick();
      entries.set(path, value);
    },
  };
}

const question: Question = {
  id: 'q',
  read: async (given) =>
    given === 'two'
      ? { ok: true, answer: 2 }
      : { ok: false, problem: 'Say two.' },
  pending: (problem) => ({
    id: 'q',
    tool: 'count',
    args: {},
    question: { text: problem ?? 'How many?' },
  }),
};

async function mustWait(decisions: Decisions, why: string): Promise<Pending[]> {
  const error = await mustThrow(() => answerTo(question, decisions), why);
  must(error instanceof Suspended, why, {
    seen: show(error.message),
    expected: 'a Suspended',
  });

  return error.pending;
}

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
const inOnce = 'workflow/replay.ts once';
const inAnswerTo = 'workflow/replay.ts answerTo';
const inTool = 'workflow/runAsTool.ts runAsTool';

export const checks: Check[] = [
  check('New work is saved before the run goes on', inOnce, async () => {
    const journal = journalOf([['job/a', 'old']]);

    mustEqual(
      await once(journal, 'job/b', async () => 'new'),
      'new',
      'Return what the work gave.',
    );
    mustEqual(
      journal.entries.get('job/b'),
      'new',
      '`once` returned without saving, or before the save had finished. Await `journal.save(path, value)`.',
    );
  }),

  check('Finished work is not done again', inOnce, async () => {
    for (const saved of ['Oslo', false, 0, null, undefined]) {
      let runs = 0;
      const result = await once(
        journalOf([['job/a', saved]]),
        'job/a',
        async () => ++runs,
      );

      mustEqual(
        { result, runs },
        { result: saved, runs: 0 },
        `The journal holds ${show(saved)} for this path, which is a result too. Return it, and do not call \`work\`.`,
      );
    }
  }),

  check('Work that fails leaves nothing in the journal', inOnce, async () => {
    const journal = journalOf();

    await mustThrow(
      () => once(journal, 'job/a', () => Promise.reject(new Error('No luck.'))),
      "Let the work's error through.",
    );
    await tick();
    mustEqual(
      [...journal.entries],
      [],
      'A failed step must be tried again on resume.',
    );
  }),

  check('A question waits until it has an answer', inAnswerTo, async () => {
    const cases: [Decisions, string][] = [
      [{}, 'Nobody has answered, so throw `Suspended`.'],
      [{ other: { answer: 'two' } }, 'That answer is for another question.'],
      [{ q: true }, 'A bare `true` is no answer, so throw `Suspended`.'],
    ];
    for (const [decisions, why] of cases) {
      mustEqual(
        await mustWait(decisions, why),
        [question.pending()],
        'Wait for `[question.pending()]`.',
      );
    }

    const decisions = { q: { answer: 'two' } };
    const answer = await answerTo(question, decisions).catch((error) => error);
    mustEqual(
      answer,
      2,
      'This answer fits. Return it as `question.read` gives it back.',
    );
  }),

  check(
    'A bad answer is asked for again, and a no ends it',
    inAnswerTo,
    async () => {
      const [pending] = await mustWait(
        { q: { answer: 'lots' } },
        'This answer does not fit. A typo must not end the run, so throw `Suspended`.',
      );
      mustEqual(
        pending?.question?.text,
        'Say two.',
        'Pass the problem to `question.pending`.',
      );

      const error = await mustThrow(
        () => answerTo(question, { q: false }),
        'The person said no.',
      );
      must(
        error instanceof Declined,
        'After `false`, throw `Declined`, or the person can never get out.',
      );
    },
  ),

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
        await findRun('ada', 'T1'),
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
