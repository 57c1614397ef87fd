import { act, observe } from '#agent/browser/verbs.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { extractChecks } from './extractChecks.ts';
import { awaitSave, fig, pear, pick, plum, stallOf } from './rig.ts';

const observing = 'browser/verbs.ts observe';
const acting = 'browser/verbs.ts act';
const newPlum = 'button "Order" near "Plum £3"';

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

    stall.labels = [pear, newPlum];
    server.always(() => {
      stall.labels = [newPlum, fig];
      return pick(2);
    });
    await act('Buy a plum', stall);

    mustEqual(
      stall.clicked,
      [plum, newPlum],
      'A healed action comes from the model too, so it needs a new snapshot as well.',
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

  ...extractChecks,
];
