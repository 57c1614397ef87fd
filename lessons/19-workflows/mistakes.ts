import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'workflow/control.ts';

export const mistakes: Mistake[] = [
  {
    name: 'does not await the condition',
    file,
    replace: 'if (await when.run(',
    with: 'if (when.run(',
    says: 'A promise is always truthy',
  },
  {
    name: 'leaves a branch running after a failure',
    file,
    replace: 'await waitForAll(running)',
    with: 'await Promise.all(running)',
    says: 'while another part was still going',
  },
  {
    name: 'gives every round the same path',
    file,
    replace: 'inside(scope, round)',
    with: 'scope',
    says: 'Each round needs paths of its own',
  },
];
