// Doing several things at once.

import { type Flow, inside, type Scope, Suspended } from './flow.ts';

/**
 * Like `Promise.all`, but it lets every piece of work end before it throws.
 * Otherwise a run would be over while some of its steps were still going.
 */
export async function waitForAll<T>(work: Promise<T>[]): Promise<T[]> {
  const values: T[] = [];
  const waiting: Suspended[] = [];

  for (const outcome of await Promise.allSettled(work)) {
    if (outcome.status === 'fulfilled') values.push(outcome.value);
    else if (outcome.reason instanceof Suspended) waiting.push(outcome.reason);
    else throw outcome.reason;
  }

  if (waiting.length === 0) return values;
  throw new Suspended(waiting.flatMap(({ pending }) => pending));
}

/** Runs `body` on each item, a few at a time. The outputs keep their order. */
export async function runForEach<In, Out>(
  { body, concurrency }: { body: Flow<In, Out>; concurrency: number },
  items: In[],
  scope: Scope,
): Promise<Out[]> {
  const outputs: Promise<Out>[] = [];
  const queue = items.entries();
  let hasFailed = false;

  // The workers share one queue, so each item is taken by just one of them.
  async function work(): Promise<void> {
    for (const [index, item] of queue) {
      if (hasFailed) return;

      const output = body.run(item, inside(inside(scope, index), 'body'));
      outputs.push(output);

      await output.catch((error: unknown) => {
        // An item that waits for a person does not hold up the others.
        hasFailed ||= !(error instanceof Suspended);
      });
    }
  }

  const workers = Math.min(concurrency, items.length);
  await Promise.all(Array.from({ length: workers }, work));

  return waitForAll(outputs);
}
