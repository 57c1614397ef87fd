import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'runs/jobs.ts';

export const mistakes: Mistake[] = [
  {
    name: 'believes that a running run has a worker',
    file,
    replace: 'if (seen.has(lineOf(run)))',
    with: "if (run.status === 'running' || seen.has(lineOf(run)))",
    says: 'may have lost its worker',
  },
  {
    name: 'does the run that the job names',
    file,
    replace: 'carryOut(first.id, engine)',
    with: 'carryOut(id, engine)',
    says: 'not the run that the job names',
  },
  {
    name: 'leaves the rest of the line waiting',
    file,
    replace: 'if (next) await queue.add(next);',
    with: '',
    says: 'queue whichever is first in its line',
  },
  {
    name: 'does not wait for the queue',
    file: 'runs/jobs.ts',
    replace: 'await queue.add(next)',
    with: 'queue.add(next)',
    says: 'and await that',
  },
  {
    name: 'never queues the same run again',
    file: 'runs/jobs.ts',
    replace: 'if (next) await',
    with: 'if (next && next.id !== first.id) await',
    says: 'even the run that you just carried out',
  },
];
