import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'memory.ts';

export const mistakes: Mistake[] = [
  {
    name: 'forgets to write',
    file,
    replace: 'await db.write();',
    with: '',
    says: 'Did you `await db.write()`',
  },
  {
    name: 'reads before taking the lock',
    file,
    replace: 'await withDbLock(async () => {\n    const db = await openDb();',
    with: 'const db = await openDb();\n  await withDbLock(async () => {',
    says: 'One write wiped out another',
  },
  {
    name: 'ignores the user',
    file,
    replace: 'row.user === thread.user && ',
    with: '',
    says: 'Both the user and the thread must match',
  },
];
