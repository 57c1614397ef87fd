import { setImmediate as tick } from 'node:timers/promises';
import * as z from 'zod';
import { act, extract, observe } from '#agent/browser/verbs.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { sent } from '../../course/check/props.ts';
import type { Browsing } from '../../src/browser/page.ts';
import type { LLM } from '../../src/types.ts';

const observing = 'browser/verbs.ts observe';
const acting = 'browser/verbs.ts act';
const extracting = 'browser/verbs.ts extract';

const pear = 'button "Buy" near "Pear £2"';
const plum = 'button "Buy" near "Plum £3"';
const fig = 'button "Buy" near "Fig £1"';
const newPlum = 'button "Order" near "Plum £3"';

interface Stall extends Browsing {
  url: string;
  labels: string[];
  /** What was at each place that was clicked, at that moment. */
  clicked: unknown[];
  /** Clicks and saves that have begun, and not yet ended. */
  underWay: number;
}

/** A page of buttons, with an empty cache. A `ref` is a button's place. */
function stallOf(...labels: string[]): Stall {
  const saved = new Map<string, string>();

  async function slowly(work: () => unknown): Promise<void> {
    stall.underWay++;
    await tick();
    work();
    stall.underWay--;
  }

  const stall: Stall = {
    url: 'https://stall.example/',
    labels,
    clicked: [],
    underWay: 0,
    page: {
      read: async () => ({
        url: stall.url,
        text: stall.labels.join('\n'),
        controls: stall.labels.map((label, i) => ({ label, ref: `${i}` })),
      }),
      use: ({ ref }) =>
        slowly(() => stall.clicked.push(stall.labels[Number(ref)])),
    },
    cache: {
      get: async (key) => JSON.parse(saved.get(key) ?? '{}').value,
      set: (key, value) =>
        slowly(() => saved.set(key, JSON.stringify({ value }))),
    },
  };
  return stall;
}

/** The model's reply when it chooses control `number`, counted from 1. */
function pick(control: number | null, compared = false): string {
  return JSON.stringify({ control, method: 'click', text: '', compared });
}

const awaitSave = 'Await `cache.set`. The program may end before it does.';

const priced = z.object({ price: z.number() });

export const checks: Check[] = [
  check('observe asks, and touches nothing', observing, async ({ server }) => {
    server.always(pick(2));
    const stall = stallOf(pear, plum);
    const seen = await observe('Buy a plum', stall);

    mustEqual(
      seen,
      {
        action: { method: 'click', element: plum, text: '' },
        source: 'model',
        snapshot: await stall.page.read(),
      },
      'Return the action from `askForAction`, its source, and the snapshot.',
    );
    must(stall.underWay === 0, awaitSave);
    mustEqual(stall.clicked, [], '`observe` only looks.');
  }),

  check('A repeat needs no model', observing, async ({ server }) => {
    server.always(pick(2));
    const stall = stallOf(pear, plum);
    await observe('Buy a plum', stall);

    stall.labels = [plum, fig, pear];
    const { action, source } = await observe('Buy a plum', stall);

    mustEqual(
      server.requests.length,
      1,
      'The control has moved, but it is still there. Use the saved action.',
    );
    mustEqual(
      [action.element, source],
      [plum, 'cache'],
      'Return what was saved.',
    );
  }),

  check('An entry is for one question', observing, async ({ server }) => {
    server.always(pick(1));
    const stall = stallOf(pear, plum);

    await observe('Buy a pear', stall);
    await observe('Buy a plum', stall);
    stall.url += 'sale';
    await observe('Buy a plum', stall);

    mustEqual(
      server.requests.length,
      3,
      "Make the key from the page's address and the instruction.",
    );
  }),

  check('A stale entry heals', observing, async ({ server }) => {
    server.play(pick(2));
    server.always(pick(1));
    const stall = stallOf(pear, plum);
    await observe('Buy a plum', stall);

    stall.labels = [newPlum, pear];
    const healed = await observe('Buy a plum', stall);
    mustEqual(
      healed.action.element,
      newPlum,
      'The saved control is no longer on the page. Test it with `findControl`.',
    );
    mustEqual(healed.source, 'healed', 'Say that a stale entry was replaced.');

    const { source } = await observe('Buy a plum', stall);
    mustEqual(source, 'cache', 'Save the new action over the stale one.');
  }),

  check('A comparison holds for one page', observing, async ({ server }) => {
    server.play(pick(1, true));
    server.always(pick(3, true));
    const stall = stallOf(pear, plum);

    await observe('Buy the cheapest', stall);
    const { source } = await observe('Buy the cheapest', stall);
    mustEqual(source, 'cache', 'The page is the same, so the choice holds.');

    stall.labels.push(fig);
    const { action } = await observe('Buy the cheapest', stall);
    mustEqual(
      action.element,
      fig,
      'Another product is the cheapest now. When `compared` is true, save the digest too, and test it.',
    );
  }),

  check('act does what was observed', acting, async ({ server }) => {
    server.always(pick(2));
    const stall = stallOf(pear, plum);

    const first = await act('Buy a plum', stall);
    must(
      stall.underWay === 0,
      'Await `perform`, or the next step reads the page before the click lands.',
    );

    stall.labels = [plum, pear];
    const second = await act('Buy a plum', stall);

    mustEqual(
      stall.clicked,
      [plum, plum],
      'Perform the action, once each time.',
    );
    mustEqual(
      [first?.source, second?.source],
      ['model', 'cache'],
      'Return what `observe` gave you.',
    );
  }),

  check('A page may change meanwhile', acting, async ({ server }) => {
    const stall = stallOf(pear, plum);
    server.always(() => {
      stall.labels = [plum, fig];
      return pick(2);
    });
    await act('Buy a plum', stall);

    mustEqual(
      stall.clicked,
      [plum],
      'The buttons moved while the model was thinking. Read the page again, and give `perform` that snapshot.',
    );
  }),

  check('If nothing fits, nothing is done', acting, async ({ server }) => {
    server.play(pick(2));
    server.always(pick(null));
    const stall = stallOf(pear, plum);
    await observe('Buy a plum', stall);

    stall.labels = [pear, fig];
    await mustThrow(
      () => act('Buy a plum', stall),
      'There are no plums. Let the error from `askForAction` through.',
    );
    mustEqual(stall.clicked, [], 'Nothing may be clicked.');
  }),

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
