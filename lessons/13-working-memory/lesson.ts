import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Working memory',
  goal: 'Let the agent keep a profile of the user, and see it in every thread.',
  writes: { 'context/workingMemory.ts': ['applyUpdate', 'withWorkingMemory'] },
  gives: ['context/profile.ts'],
  hints: [
    '`applyUpdate` works on one list, `profile[update.field] ?? []`. Remove from it, add to it, and then make a new profile with that list in it.',
    '`update.add?.trim()` is falsy for null and for blank text alike. `filter` and `[...entries, add]` make new lists, where `push` and `splice` would change the old one. In `withWorkingMemory`, call `readProfile` inside the function that you return.',
    `After the removal, \`applyUpdate\` goes on like this:

    if (add && !entries.includes(add)) {
      entries = template[field]?.single ? [add] : [...entries, add];
    }
    const updated = { ...profile, [field]: entries };

Throw if there was an \`add\` and \`describeProfile(updated)\` is too long. The wrapper reads the profile, and returns \`llm(addQuote(request, title, describeProfile(profile)))\`.`,
  ],
};
