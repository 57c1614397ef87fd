import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'agent.ts';

export const mistakes: Mistake[] = [
  {
    name: 'answers only the first call',
    file,
    replace: 'of calls)',
    with: 'of calls.slice(0, 1))',
    says: 'Request 2 has no result for call `call_2`',
  },
  {
    name: 'stops at any text',
    file,
    replace: 'calls.length === 0',
    with: 'message.content',
    says: 'not when it has text',
  },
  {
    name: 'takes one step too many',
    file,
    replace: 'step < maxSteps',
    with: 'step <= maxSteps',
    says: 'allows three requests',
  },
];
