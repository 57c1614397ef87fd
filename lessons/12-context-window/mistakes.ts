import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'context/window.ts';

export const mistakes: Mistake[] = [
  {
    name: 'slices messages and not turns',
    file,
    replace: 'return [...system, ...kept];',
    with: 'return [...system, ...request.messages.slice(1).slice(-budget.messages)];',
    says: 'Cut only between turns',
  },
  {
    name: 'skips a big turn and goes on',
    file,
    replace: 'break;',
    with: 'continue;',
    says: 'would leave a hole',
  },
  {
    name: 'does not count the tools',
    file,
    replace: 'countTokens(system, request.tools)',
    with: 'countTokens(system)',
    says: 'Count the system message and the tools too',
  },
  {
    name: 'halves the budget',
    file,
    replace: 'countTokens(messages, request.tools) / 2',
    with: 'tokens / 2',
    says: 'Halve the tokens that you sent',
  },
  {
    name: 'streams the summary to the person',
    file: 'context/summarise.ts',
    replace: 'await llm({',
    with: 'await llm({ ...request,',
    says: 'the summary is shown as the answer',
  },
];
