import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'agent.ts';

export const mistakes: Mistake[] = [
  {
    name: 'takes a no for silence',
    file,
    replace: 'decision === undefined',
    with: '!decision',
    says: '`false` is a decision',
  },
  {
    name: 'gives no tickets',
    file,
    replace: 'save(withTickets(message))',
    with: 'save(message)',
    says: 'one yes let several through',
  },
  {
    name: 'does not take turns',
    file,
    replace: 'memory.takeTurn(() => loop(options, memory), signal)',
    with: 'loop(options, memory)',
    says: 'Both runs saw the call open',
  },

  {
    name: 'takes any answer for a yes',
    file,
    replace: 'decision === true',
    with: 'decision',
    says: 'Test for `=== true`',
  },
];
