import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'evals/scorers.ts';

export const mistakes: Mistake[] = [
  {
    name: 'lets extra calls through',
    file,
    replace: 'pass: wanted === called',
    with: 'pass: expected.every((name) => called.includes(name))',
    says: 'calls every tool',
  },
  {
    name: 'sorts the calls in place',
    file,
    replace: 'const called = calls\n',
    with: 'const called = calls.sort((a, b) => a.tool.localeCompare(b.tool))\n',
    says: "The caller's list was changed",
  },
  {
    name: 'sorts the expected names in place',
    file,
    replace: 'expected.toSorted()',
    with: 'expected.sort()',
    says: "The caller's list was changed",
  },
  {
    name: 'looks only at the first call of a tool',
    file,
    replace: 'seen.some(',
    with: 'seen.slice(0, 1).some(',
    says: 'either way round',
  },
  {
    name: 'asks for the verdict before the reason',
    file,
    replace: 'reason: z.string(), pass: z.boolean()',
    with: 'pass: z.boolean(), reason: z.string()',
    says: 'the reason first',
  },
  {
    name: 'takes no score for a pass',
    file: 'evals/gate.ts',
    replace: 'comparison.unchecked.push(id)',
    with: 'continue',
    says: 'An outage must not open the gate',
  },
  {
    name: 'gives the judge a rubric, and no job',
    file: 'evals/scorers.ts',
    replace: 'llm,\n  });',
    with: 'llm,\n    system: rubric,\n  });',
    says: 'The model is given no job',
  },
];
