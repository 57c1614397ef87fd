import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Memory',
  goal: 'Keep the conversation in a file, and send it back each time.',
  writes: {
    'memory.ts': ['addMessages', 'getMessages'],
    'systemPrompt.ts': ['systemPrompt'],
  },
  gives: ['store/', 'apps/terminal/', 'apps/copy.ts'],
  hints: [
    '`db.data.messages` is an ordinary array that holds every thread of every user. Adding is a `push` and a write. Getting is a `filter`.',
    'A row is `{ ...message, user: thread.user, thread: thread.name }`. Call `openDb()` inside `withDbLock`, not before it: what you read before the lock may be out of date by the time you hold it.',
    `\`addMessages\` has this outline:

    await withDbLock(async () => {
      const db = await openDb();
      // push one row for each message
      await db.write();
    });

\`getMessages\` opens the database, keeps the rows whose \`user\` and \`thread\` both match, and returns \`recentTurns(rows)\`.`,
  ],
};
