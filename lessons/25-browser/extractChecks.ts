import * as z from 'zod';
import { act, extract } from '#agent/browser/verbs.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
} from '../../course/check/check.ts';
import { sent } from '../../course/check/props.ts';
import type { LLM } from '../../src/types.ts';
import { awaitSave, fig, pear, pick, plum, stallOf } from './rig.ts';

const observing = 'browser/verbs.ts observe';
const extracting = 'browser/verbs.ts extract';

const priced = z.object({ price: z.number() });

export const extractChecks: Check[] = [
  check('extract reads a page once', extracting, async ({ server }) => {
    server.play('{"price":3}');
    server.always('{"price":1}');
    const stall = stallOf(plum);
    const price = () => extract('The price', priced, stall);

    mustEqual(await price(), { price: 3 }, 'Return the `data`.');
    must(stall.underWay === 0, awaitSave);
    mustContain(sent(server, 1).messages[1]?.content, 'Plum', 'Send the page.');
    mustEqual(await price(), { price: 3 }, 'Same page: use the saved reply.');

    stall.labels = [fig];
    mustEqual(
      await price(),
      { price: 1 },
      'The page has changed. Use a saved reply only if its digest matches.',
    );
    await price();
    mustEqual(server.requests.length, 2, 'Save the new reply and digest.');
  }),

  check('Saved data obeys the schema', extracting, async ({ server }) => {
    server.always('{"price":3,"name":"Plum"}');
    const stall = stallOf(plum);
    const inPence = z.object({ price: z.number().transform((n) => n * 100) });
    const named = z.object({ name: z.string() });

    await extract('It', inPence, stall);
    mustEqual(
      await extract('It', inPence, stall),
      { price: 300 },
      'Save the `reply`, and put it through `readObject` when you use it.',
    );

    await extract('It', named, stall);
    mustEqual(server.requests.length, 2, 'Give `keyOf` the schema too.');
  }),

  check('Saved data is for one question', extracting, async ({ server }) => {
    server.always('{"price":3}');
    const stall = stallOf(plum);

    await extract('The price of one', priced, stall);
    await extract('The price of ten', priced, stall);
    stall.url += 'sale';
    await extract('The price of ten', priced, stall);

    mustEqual(
      server.requests.length,
      3,
      "Give `keyOf` the page's address and the instruction.",
    );
  }),

  check(
    'A reply that no longer fits is replaced',
    extracting,
    async ({ server }) => {
      server.play('{"price":3}', '{"price":300}');
      const stall = stallOf(plum);
      const large = priced.refine(({ price }) => price >= 100);

      await extract('The price', priced, stall);
      mustEqual(
        await extract('The price', large, stall).catch(String),
        { price: 300 },
        '`readObject` refuses the saved reply now, so ask again.',
      );
    },
  ),

  check('The model is the one given', observing, async () => {
    const replies = [pick(1), '{"price":2}'];
    const llm: LLM = async () => ({
      message: { role: 'assistant', content: replies.shift() ?? '' },
      usage: { inputTokens: 0, outputTokens: 0 },
    });
    const stall = { ...stallOf(pear), llm };

    await act('Buy a pear', stall);
    await extract('The price', priced, stall).catch(() => undefined);
    must(
      replies.length === 0,
      'Pass the whole of `browsing` on, with its `llm`.',
    );
  }),
];
