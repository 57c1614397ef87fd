import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Serve',
  goal: 'Put the agent behind HTTP, so that a dropped connection loses nothing.',
  writes: {
    'runs/follow.ts': ['follow'],
    'apps/server/live.ts': ['acceptRun', 'streamEvents'],
  },
  gives: [
    'runs/',
    'apps/heap.ts',
    'apps/server/',
    'apps/server/main.ts',
    'tunnel/client.ts',
    'tunnel/plain.ts',
  ],
  hints: [
    '`follow` needs one variable: the number of the last event that it gave. Stored events and live ones are not two cases. Both are "those after that number", read from the table.',
    'Each time round the loop, ask `progressOf` first, and then do just one of three things: read what is new, end, or wait. "Is there more?" must come before "is it over?", since the last events of a run are written as it ends.',
    `With \`seen\` starting at \`after\`, the loop in \`follow\` is:

    while (!signal.aborted) {
      const progress = await progressOf(id);
      if (!progress) return;

      if (progress.events > seen) {
        // Yield each of readEvents(id, seen), and move \`seen\` on.
      } else if (isOver(progress.status)) {
        return;
      } else {
        await waitForEvent(id, seen, signal);
      }
    }`,
  ],
};
