import { setImmediate as tick } from 'node:timers/promises';
import type { Question } from '#agent/workflow/answer.ts';
import { Declined, Suspended } from '#agent/workflow/flow.ts';
import type { Journal } from '#agent/workflow/journal.ts';
import { answerTo, once } from '#agent/workflow/replay.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';
import type { Decisions, Pending } from '../../src/types.ts';
import { toolChecks } from './toolChecks.ts';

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
const inOnce = 'workflow/replay.ts once';
const inAnswerTo = 'workflow/replay.ts answerTo';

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

  ...toolChecks,
];
