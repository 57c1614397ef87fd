import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Browser',
  goal: 'Drive a web page in plain words, with a cache that heals itself.',
  writes: { 'browser/verbs.ts': ['observe', 'act', 'extract'] },
  gives: ['browser/', 'browser/setup.ts', 'apps/shop/'],
  hints: [
    'Write `observe` with no cache first: read the page, call `askForAction`, return. Then save what the model chose, and only then look in the cache before asking. `extract` has the same three parts.',
    'A saved action is fresh when `findControl(saved.action, snapshot)` finds something, and `saved.digest` is either missing or equal to `digestOf(snapshot.text)`. If it is not fresh, carry on as if nothing were saved: only `source` differs. `act` is `observe`, a new `page.read()`, and `perform`.',
    `After working out \`snapshot\`, \`digest\`, \`key\` and \`saved\`, \`observe\` goes on:

    const isFresh =
      saved &&
      findControl(saved.action, snapshot) &&
      (saved.digest === undefined || saved.digest === digest);
    if (isFresh) return { action: saved.action, source: 'cache', snapshot };

    const { action, compared } = await askForAction(instruction, snapshot, browsing);
    await cache.set(key, compared ? { action, digest } : { action });`,
  ],
};
