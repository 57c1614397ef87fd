// For tsc only. A line under `@ts-expect-error` must fail, and no other may.

import * as z from 'zod';
import {
  branch,
  doUntil,
  forEach,
  parallel,
} from '../../src/workflow/arrange.ts';
import { ask } from '../../src/workflow/ask.ts';
import type { Chain } from '../../src/workflow/chain.ts';
import { step } from '../../src/workflow/step.ts';
import { runWorkflow, workflow } from '../../src/workflow/workflow.ts';

const text = z.string();
const number = z.number();
const count = step({
  name: 'count',
  input: text,
  output: number,
  run: (s) => s.length,
});
const double = step({
  name: 'double',
  input: number,
  output: number,
  run: (n) => n * 2,
});
const shout = step({
  name: 'shout',
  input: text,
  output: text,
  run: (s) => `${s}!`,
});
const pick = ask({
  name: 'pick',
  input: text,
  answer: number,
  question: (s) => s,
});

declare const start: Chain<{ city: string }, string, unknown>;
const when = (): boolean => true;

start.next(count).next(double);
// @ts-expect-error a number is not text
start.next(count).next(shout);
// @ts-expect-error the answer is a number
start.next(pick).next(shout);
// @ts-expect-error the code does not give what the schema says
step({ name: 'liar', input: text, output: number, run: (s) => s });

start
  .next(count)
  .map((n, { input, resultOf }) => n + resultOf('count') + input.city.length)
  .next(double);
start
  .next(step({ name: 'inline', input: text, output: number, run: () => 1 }))
  .map((_, { resultOf }) => resultOf('inline'))
  .next(double);
// @ts-expect-error that step has not run yet
start.map((_, { resultOf }) => resultOf('count')).next(count);
// @ts-expect-error the input has no such key
start.map((_, { input }) => input.town);

start
  .next(branch({ name: 'b', when: (s) => s.length > 1, yes: count, no: pick }))
  .map((_, { resultOf }) => resultOf('b'))
  .next(double);
// @ts-expect-error one side cannot take text
start.next(branch({ name: 'b', when, yes: count, no: double }));
// @ts-expect-error one side gives text
start.next(branch({ name: 'b', when, yes: count, no: shout })).next(double);

const both = start.next(parallel({ name: 'p', branches: { count, shout } }));
both
  .map((joined, { resultOf }) => joined.count + resultOf('p').count)
  .next(double);
// @ts-expect-error that branch gives text
both.map((joined) => joined.shout).next(double);
// @ts-expect-error one branch cannot take text
start.next(parallel({ name: 'p', branches: { count, double } }));

start.next(
  doUntil({ name: 'l', body: shout, until: (s) => s.length > 3, limit: 3 }),
);
// @ts-expect-error the body cannot take its own output
doUntil({ name: 'l', body: count, until: when, limit: 3 });
// @ts-expect-error a loop needs a limit
doUntil({ name: 'l', body: shout, until: when });

start
  .map((s) => [s])
  .next(forEach({ name: 'e', body: count }))
  .next(forEach({ name: 'f', body: double }));
// @ts-expect-error text is not a list
start.next(forEach({ name: 'e', body: count }));

const spec = { name: 'w', description: '', input: text, output: number };
const nested = workflow({ ...spec, steps: (first) => first.next(count) });
start.next(nested).next(double);
// @ts-expect-error the last step does not give the workflow's output
workflow({ ...spec, steps: (first) => first.next(shout) });
// @ts-expect-error the first step cannot take the workflow's input
workflow({ ...spec, steps: (first) => first.next(double) });
// @ts-expect-error the nested workflow takes text
start.next(count).next(nested);
// @ts-expect-error so does a run of it
runWorkflow(nested, 1);
