import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'guardrails/input.ts';

export const mistakes: Mistake[] = [
  {
    name: 'hands the agent the original message',
    file,
    replace: 'agent({ ...options, userMessage: text })',
    with: 'agent(options)',
    says: 'The agent gets the last text',
  },
  {
    name: 'leaves the original message in the options',
    file,
    replace: 'processor(text, current)',
    with: 'processor(text, options)',
    says: 'could still read the PIN',
  },
  {
    name: 'forgets that a resume has no message',
    file,
    replace: 'if (options.userMessage === undefined) return agent(options);',
    with: '',
    says: 'A resume has no message',
  },
];
