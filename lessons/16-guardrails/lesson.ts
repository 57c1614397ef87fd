import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Guardrails',
  goal: 'Check a message while the model answers, and mask a secret in a stream.',
  writes: {
    'guardrails/tripwires.ts': ['withTripwires'],
    'guardrails/mask.ts': ['maskFilter'],
  },
  gives: ['guardrails/'],
  hints: [
    'Calling an async function starts it; `await` only waits. Start the checks, start the agent, and only then await. For the filter, keep one string, `held`, and put it in front of each new piece.',
    '`cleared` is `Promise.all` of one `runGuard` for each tripwire. Await `Promise.all([run, cleared])` in a `try`. In the filter, ask at each position, in this order: could the rest still grow into a secret? Does the rest start with one? `end` is the same walk without the first question.',
    `The \`catch\` is \`controller.abort()\`, \`await Promise.allSettled([run])\`, \`return stoppedBy(error)\`. The filter's walk, with \`held\` as the text still to read:

    while (held) {
      const mayGrow = secrets.some(
        (secret) => secret.length > held.length && secret.startsWith(held),
      );
      if (mayGrow && !isLast) break;

      const found = secrets.find((secret) => held.startsWith(secret));
      safe += found ? '[secret]' : held[0];
      held = held.slice(found?.length ?? 1);
    }`,
  ],
};
