import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'context/workingMemory.ts';

export const mistakes: Mistake[] = [
  {
    name: 'drops the other fields',
    file,
    replace: '{ ...profile, [field]: entries }',
    with: '{ [field]: entries }',
    says: 'keep every other entry and field',
  },
  {
    name: 'lets a blank wipe a field',
    file,
    replace: 'if (add && !entries.includes(add))',
    with: 'if (add !== undefined && !entries.includes(add))',
    says: 'Models send blank text for null',
  },
  {
    name: 'reads the profile only once',
    file,
    replace:
      'return async (request) => {\n    const profile = await readProfile(user);',
    with: 'const read = readProfile(user);\n  return async (request) => {\n    const profile = await read;',
    says: 'Read the profile at every call',
  },
];
