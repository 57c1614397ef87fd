import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Evals',
  goal: 'Score the agent on a data set, and catch an edit that makes it worse.',
  writes: {
    'evals/scorers.ts': ['rightTools', 'rightArguments', 'judgeAnswer'],
    'evals/gate.ts': ['compareRuns'],
  },
  gives: ['model/usage.ts', 'evals/', 'apps/eval/', 'apps/eval/tools.ts'],
  hints: [
    'Only the judge needs a model. The other three compare plain data: two lists of names, each expected call with all the calls made, and each case of the baseline with the same case now.',
    'Two lists hold the same names if they are equal once sorted; `toSorted` leaves the original alone. For arguments, think "for every expected call, some call". In the gate, loop over `baseline`, and skip the cases that did not pass there.',
    `The judge is one call:

    const { object } = await generateObject({
      schema: z.object({ reason: z.string(), pass: z.boolean() }),
      system: \`Judge the answer by this rubric: \${rubric}\`,
      prompt: JSON.stringify({ input, ...attempt }),
      llm,
    });

In the gate, a tally passes if \`passed > scored / 2\`, and \`now.get(id)\` is undefined for an unchecked case.`,
  ],
};
