// A loop of nested, parallel steps. Run with `crash`, it is killed in round 2.

import { appendFileSync } from 'node:fs';
import { setImmediate as tick } from 'node:timers/promises';
import * as z from 'zod';
import { inHome } from '../../src/config.ts';
import { doUntil, parallel } from '../../src/workflow/arrange.ts';
import { startRun } from '../../src/workflow/runs.ts';
import { step } from '../../src/workflow/step.ts';
import { workflow } from '../../src/workflow/workflow.ts';

const willCrash = process.argv[2] === 'crash';
const numbers = { description: '', input: z.number(), output: z.number() };

let onLeftSaved = () => {};
const left = step({
  ...numbers,
  name: 'left',
  async run(n) {
    appendFileSync(inHome('log'), `left ${n}\n`);
    await tick();
    return n + 1;
  },
});

const right = step({
  ...numbers,
  name: 'right',
  async run(n) {
    appendFileSync(inHome('log'), `right ${n}\n`);
    if (!willCrash || n !== 1) return n;

    return new Promise(() => {
      onLeftSaved = () => process.kill(process.pid, 'SIGKILL');
    });
  },
});

const body = workflow({
  ...numbers,
  name: 'round',
  steps: (start) =>
    start
      .next(parallel({ name: 'both', branches: { left, right } }))
      .map((both) => both.left),
});

export const crashing = workflow({
  ...numbers,
  name: 'crashing',
  steps: (start) =>
    start.next(doUntil({ name: 'loop', body, until: (n) => n > 2, limit: 5 })),
});

if (willCrash) {
  await startRun(crashing, 0, {
    runId: 'one',
    onStep: ({ status }) => status === 'done' && onLeftSaved(),
  });
}
