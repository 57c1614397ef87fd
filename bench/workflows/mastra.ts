import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Mastra } from '@mastra/core';
import { createStep, createWorkflow } from '@mastra/core/workflows';
import { LibSQLStore } from '@mastra/libsql';
import { z } from 'zod';
import type { Build } from './chain.ts';

const url = `file:${join(process.env.AGENT_HOME ?? '', 'mastra.db')}`;
const storage = new LibSQLStore({ id: 'bench', url });

const value = z.object({ n: z.number() });
const shape = { inputSchema: value, outputSchema: value };

export const build: Build = (length, addOne) => {
  const runId = randomUUID();
  const step = createStep({
    id: 'step',
    ...shape,
    execute: ({ inputData }) => addOne(inputData),
  });

  // One step in a loop. A chain of many steps is far slower, as each save then
  // writes out the results of all of them.
  const chain = createWorkflow({ id: 'chain', ...shape })
    .dountil(step, async ({ inputData }) => inputData.n >= length)
    .commit();

  const mastra = new Mastra({ workflows: { chain }, storage, logger: false });
  const flow = mastra.getWorkflow('chain');

  return {
    async run() {
      const run = await flow.createRun({ runId });
      const result = await run.start({ inputData: { n: 0 } });
      if (result.status !== 'success') throw new Error(result.status);

      return result.result.n;
    },

    async countSaved() {
      const saved = await flow.getWorkflowRunById(runId);
      const [last] = [saved?.steps?.step].flat();

      return Number(last?.metadata?.iterationCount);
    },
  };
};
