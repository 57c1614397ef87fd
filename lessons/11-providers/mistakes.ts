import type { Mistake } from '../../course/lessons/lesson.ts';

export const mistakes: Mistake[] = [
  {
    name: 'returns the promise without awaiting it',
    file: 'model/retry.ts',
    replace: 'return await llm',
    with: 'return llm',
    says: 'Is the call awaited inside the `try`?',
  },
  {
    name: 'retries when there is no credit',
    file: 'model/retry.ts',
    replace: '!passingFaults.includes(error.kind)',
    with: 'false',
    says: "Waiting cannot cure a 'credit' fault",
  },
  {
    name: 'falls back after text was shown',
    file: 'model/fallback.ts',
    replace: 'await first(request)',
    with: 'await first(original)',
    says: 'Half an answer was on the screen',
  },
];
