import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'context/window.ts';

export const mistakes: Mistake[] = [
  {
    name: 'slices messages and not turns',
    file,
    replace: 'return system.concat(kept);',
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
    replace: 'fewerTokens(messages, request.tools)',
    with: 'tokens / 2',
    says: 'Go by the messages that you sent',
  },
  {
    name: 'halves the tools too',
    file,
    replace: 'fewerTokens(messages, request.tools)',
    with: 'countTokens(messages, request.tools) / 2',
    says: 'The tools cannot shrink',
  },
  {
    name: 'streams the summary to the person',
    file: 'context/summarise.ts',
    replace: 'await llm({',
    with: 'await llm({ ...request,',
    says: 'the summary is shown as the answer',
  },
];
