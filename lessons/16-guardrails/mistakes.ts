import type { Mistake } from '../../course/lessons/lesson.ts';

const tripwires = 'guardrails/tripwires.ts';
const mask = 'guardrails/mask.ts';

export const mistakes: Mistake[] = [
  {
    name: 'waits for the checks before it starts the agent',
    file: tripwires,
    replace: 'const run = agent(',
    with: 'await cleared;\nconst run = agent(',
    says: 'before you await any of them',
  },
  {
    name: 'races the checks against the whole run',
    file: tripwires,
    replace: 'behindGate(stoppable, cleared)',
    with: 'stoppable',
    says: 'The run got ahead of the verdict',
  },
  {
    name: 'masks each piece on its own',
    file: mask,
    replace: 'scan(held + piece, false)',
    with: 'scan(piece, true)',
    says: 'must add up to the masked text',
  },
  {
    name: 'drops what it holds at the end',
    file: mask,
    replace: 'scan(held, true)',
    with: "''",
    says: 'The ending was lost',
  },
];
