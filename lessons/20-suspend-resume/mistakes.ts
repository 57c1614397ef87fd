import type { Mistake } from '../../course/lessons/lesson.ts';

export const mistakes: Mistake[] = [
  {
    name: 'takes a falsy result for none',
    file: 'workflow/replay.ts',
    replace: 'journal.entries.has(path)',
    with: 'journal.entries.get(path)',
    says: 'is a result too',
  },
  {
    name: 'goes on before the result is saved',
    file: 'workflow/replay.ts',
    replace: 'await journal.save(',
    with: 'journal.save(',
    says: 'before the save had finished',
  },
  {
    name: 'starts a new run each time the tool is called',
    file: 'workflow/runAsTool.ts',
    replace: '{ ...rest, runId: ticket }',
    with: 'rest',
    says: "Use the ticket as the run's id",
  },
];
