import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Workflows',
  goal: 'Let code decide the order of the work, and the model do the steps.',
  writes: {
    'workflow/control.ts': [
      'runSequence',
      'runBranch',
      'runParallel',
      'runDoUntil',
    ],
  },
  gives: [
    'workflow/activities.ts',
    'workflow/arrange.ts',
    'workflow/chain.ts',
    'workflow/flow.ts',
    'workflow/forecast.ts',
    'workflow/graph.ts',
    'workflow/outcome.ts',
    'workflow/span.ts',
    'workflow/step.ts',
    'workflow/together.ts',
    'workflow/values.ts',
    'workflow/workflow.ts',
    'apps/workflow/stepView.ts',
  ],
  hints: [
    'Each function is the TypeScript that you would write anyway: a `for`, an `if`, a `map`, and another `for`. The only new part is how a flow is called: `flow.run(value, inside(scope, key))`.',
    '`Object.entries(parts)` gives `[key, flow]` pairs. In `runParallel`, start them all with `map` and await only `waitForAll`. In `runDoUntil`, go inside twice: once for the round, and once for the part.',
    `The heart of \`runParallel\`:

    const running = Object.entries(parts).map(async ([key, flow]) => {
      return [key, await flow.run(input, inside(scope, key))] as const;
    });
    return Object.fromEntries(await waitForAll(running));

And of each round of \`runDoUntil\`:

    const here = inside(scope, round);
    value = await body.run(value, inside(here, 'body'));
    if (await until.run(value, inside(here, 'until'))) return value;`,
  ],
};
