import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'generateObject.ts';

export const mistakes: Mistake[] = [
  {
    name: 'relies on response_format alone',
    file,
    replace: 'askForJson(format, system) }',
    with: "system ?? '' }",
    says: 'Some providers ignore a format',
  },
  {
    name: 'asks for a repair without showing the bad reply',
    file,
    replace: '[...messages, message, {',
    with: '[...messages, {',
    says: 'The model remembers nothing',
  },
  {
    name: 'tries to repair a refusal',
    file,
    replace: 'if (message.refusal)',
    with: 'if (false)',
    says: 'A refusal is not broken JSON',
  },
  {
    name: 'repairs for ever',
    file,
    replace: 'attempt === 2',
    with: 'false',
    says: 'Give up after the second bad reply',
  },
];
