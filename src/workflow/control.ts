// The order in which the parts of a workflow run.

import { AgentError } from '../errors.ts';
import { type Flow, inside, type Scope } from './flow.ts';
import { waitForAll } from './together.ts';

/** Here the types of values no longer matter: the compiler has matched them. */
export type Part = Flow<unknown, unknown>;

/**
 * Runs the parts in order, each on the output of the one before, and notes each
 * output in `scope.results` under its flow's name. Gives the last output.
 */
export async function runSequence(
  parts: Record<string, Part>,
  input: unknown,
  scope: Scope,
): Promise<unknown> {
  let value = input;

  for (const [key, flow] of Object.entries(parts)) {
    value = await flow.run(value, inside(scope, key));
    scope.results.set(flow.name, value);
  }

  return value;
}

/** Runs `when` on the input, and then `yes` or `no` on the same input. */
export async function runBranch(
  { when, yes, no }: { when: Part; yes: Part; no: Part },
  input: unknown,
  scope: Scope,
): Promise<unknown> {
  if (await when.run(input, inside(scope, 'when'))) {
    return yes.run(input, inside(scope, 'yes'));
  }

  return no.run(input, inside(scope, 'no'));
}

/** Runs all the parts at once on one input. Gives their outputs by key. */
export async function runParallel(
  parts: Record<string, Part>,
  input: unknown,
  scope: Scope,
): Promise<Record<string, unknown>> {
  const running = Object.entries(parts).map(async ([key, flow]) => {
    const output = await flow.run(input, inside(scope, key));

    return [key, output] as const;
  });

  return Object.fromEntries(await waitForAll(running));
}

/**
 * Runs `body` on its own last output until `until` holds for that output.
 * Throws an `AgentError` if it still does not after `limit` rounds.
 */
export async function runDoUntil(
  { body, until, limit }: { body: Part; until: Part; limit: number },
  input: unknown,
  scope: Scope,
): Promise<unknown> {
  let value = input;

  for (let round = 0; round < limit; round++) {
    const here = inside(scope, round);

    value = await body.run(value, inside(here, 'body'));
    if (await until.run(value, inside(here, 'until'))) return value;
  }

  throw new AgentError(`${scope.path} was not done after ${limit} rounds.`);
}
