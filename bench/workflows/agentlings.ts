import { randomUUID } from 'node:crypto';
import type { Chain } from '../../src/workflow/chain.ts';
import { openJournal } from '../../src/workflow/journal.ts';
import { startRun } from '../../src/workflow/runs.ts';
import { step } from '../../src/workflow/step.ts';
import { workflow } from '../../src/workflow/workflow.ts';
import type { Build } from './chain.ts';

// The project's own zod, or this contender alone would load two copies.
const zod = import.meta.resolve('../../node_modules/zod/index.js');
const { z }: typeof import('zod') = await import(zod);

const value = z.object({ n: z.number() });
const shape = { input: value, output: value };

export const build: Build = (length, addOne) => {
  const runId = randomUUID();

  const flow = workflow({
    name: 'chain',
    description: 'Counts.',
    ...shape,
    steps(start) {
      let chain: Chain<{ n: number }, { n: number }, unknown> = start;

      for (let i = 0; i < length; i++) {
        const name: string = `step${i}`;
        chain = chain.next(step({ name, ...shape, run: addOne }));
      }
      return chain;
    },
  });

  return {
    async run() {
      const result = await startRun(flow, { n: 0 }, { runId });
      if (result.status !== 'done') throw new Error(JSON.stringify(result));

      return result.output.n;
    },

    async countSaved() {
      const { entries } = await openJournal('me', runId);

      return [...entries.keys()].filter((path) => /step\d/.test(path)).length;
    },
  };
};
