import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'browser/verbs.ts';

export const mistakes: Mistake[] = [
  {
    name: 'trusts a saved action without looking for its control',
    file,
    replace: 'findControl(saved.action, snapshot) &&',
    with: '',
    says: 'The saved control is no longer on the page',
  },
  {
    name: 'heals, but keeps the stale entry',
    file,
    replace: 'await cache.set(key, compared',
    with: 'if (!saved) await cache.set(key, compared',
    says: 'Save the new action over the stale one',
  },
  {
    name: 'reuses a choice that was made by comparing',
    file,
    replace: 'compared ? { action, digest } : { action }',
    with: '{ action }',
    says: 'Another product is the cheapest now',
  },
  {
    name: 'acts on the page as it was before the model answered',
    file,
    replace: 'perform(seen.action, now,',
    with: 'perform(seen.action, seen.snapshot,',
    says: 'Read the page again',
  },
  {
    name: 'performs a healed action on the old snapshot',
    file,
    replace: "seen.source === 'cache'",
    with: "seen.source !== 'model'",
    says: 'A healed action comes from the model too',
  },
  {
    name: 'gives back old data from a page that has changed',
    file,
    replace: 'saved?.digest === digest)',
    with: 'saved)',
    says: 'The page has changed',
  },
];
