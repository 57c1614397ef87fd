import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Background jobs',
  goal: 'Let any worker finish any run, even one whose worker was killed.',
  writes: { 'runs/jobs.ts': ['sweep', 'doJob'] },
  stubs: {
    sweep: `{
  // TODO: queue the runs that nobody remembers.
}`,
  },
  gives: [
    'runs/bullQueue.ts',
    'runs/openQueue.ts',
    'apps/worker/',
    'apps/server/main.ts',
  ],
  reusesOpening: true,
  hints: [
    'Believe the table, and not the job. The id in a job only tells you which line to look at. `firstInLine` tells you what to do there.',
    '`sweep` is one loop with a `Set` of the `lineOf` names that it has seen. `doJob` calls `firstInLine` twice: before `carryOut`, for the run to do, and after it, for the run to queue. Either may give `undefined`.',
    `\`doJob\` begins:

    const named = await findRun(id);
    const first = named && (await firstInLine(named));
    if (!first) return;

Carry out \`first.id\`, with no \`try\` round it. Then ask for the first in line again, and add it to the queue if there is one.`,
  ],
};
