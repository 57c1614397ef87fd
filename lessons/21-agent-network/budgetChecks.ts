import { OverBudget, withBudget } from '#agent/network/budget.ts';
import { openJournal } from '#agent/workflow/journal.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';
import { user } from '../../course/check/props.ts';
import { slowWrites } from '../../course/check/slowWrites.ts';
import type { LLM } from '../../src/types.ts';
import { fakeModel } from './rig.ts';

const inBudget = 'network/budget.ts withBudget';

export const budgetChecks: Check[] = [
  check(
    'A budget refuses the first call after it is spent',
    inBudget,
    async () => {
      const { llm, requests } = fakeModel('Hi.');
      const limited = await withBudget(llm, {
        user: 'ada',
        id: 'a',
        maxTokens: 80,
      });
      const ask = () => limited({ messages: [user('Hi')] });

      mustEqual(
        (await ask()).message.content,
        'Hi.',
        "Return the model's reply.",
      );
      await ask();

      const error = await mustThrow(
        ask,
        'Two calls of 40 tokens have used all 80, so refuse the third.',
      );
      must(error instanceof OverBudget, 'Throw an `OverBudget`.', {
        seen: show(error.message),
      });
      mustContain(error.message, '80', 'Name the limit: the person sees this.');
      mustEqual(
        requests.length,
        2,
        'Check before the call. Afterwards it is paid for.',
      );
    },
  ),

  check(
    'A budget outlasts a restart, and belongs to one job',
    inBudget,
    async () => {
      const { llm } = fakeModel('Hi.');
      const ask = async (id: string) =>
        (await withBudget(llm, { user: 'ada', id, maxTokens: 100 }))({
          messages: [user('Hi')],
        });

      async function isRefused(id: string): Promise<boolean> {
        try {
          await ask(id);
          return false;
        } catch (error) {
          if (error instanceof OverBudget) return true;
          throw error;
        }
      }

      await ask('a');
      await ask('a');
      must(
        !(await isRefused('a')),
        "Job `a` has used 80 of its 100 tokens, and was refused. Save each call's cost, not the running total.",
      );
      must(
        !(await isRefused('b')),
        'Job `b` has used nothing, and was refused. Each job has a ledger of its own.',
      );

      await mustThrow(
        () => ask('a'),
        'After a restart, job `a` has still used 120 of its 100 tokens. Save each cost in the ledger, and start from their sum.',
      );
    },
  ),

  check('A cost is saved before the reply is used', inBudget, async () => {
    const job = { user: 'ada', id: 'a', maxTokens: 100 };
    const limited = await withBudget(fakeModel('Hi.').llm, job);

    const restore = await slowWrites();
    await limited({ messages: [user('Hi')] }).finally(restore);

    const { entries } = await openJournal('ada', 'budget/a');
    must(entries.size > 0, 'Await `ledger.save`, or a crash loses the cost.');
  }),

  check('A budget holds when no usage is reported', inBudget, async () => {
    const silent: LLM = async (request) => ({
      ...(await fakeModel('Hi.').llm(request)),
      usage: { inputTokens: 0, outputTokens: 0 },
    });
    const limited = await withBudget(silent, {
      user: 'ada',
      id: 'a',
      maxTokens: 1,
    });
    const ask = () => limited({ messages: [user('Hi')] });

    await ask();
    await mustThrow(
      ask,
      'This server says that every call is free. Count with `tokensOf`.',
    );
  }),
];
