// `npm run worker`, with one tool that leaves a mark each time that it runs.

import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { runAgent } from '../../src/agent.ts';
import { runCommand } from '../../src/apps/command.ts';
import { workerCommand } from '../../src/apps/worker/command.ts';
import { llmFor } from '../../src/llmFor.ts';
import { defineTool } from '../../src/tool.ts';

const parameters = z.object({ order: z.string() });

const tools = [
  defineTool({
    name: 'look_up',
    description: 'Looks an order up.',
    parameters,
    run: () => sleep(30, 'Found.'),
  }),
  defineTool({
    name: 'pay',
    description: 'Pays for an order.',
    parameters,
    needsApproval: true,
    run({ order }) {
      appendFileSync(process.env.TEST_PAYMENTS, `${order}\n`);
      return sleep(150, 'Paid.');
    },
  }),
];

await runCommand(() =>
  workerCommand([], {
    respond: (turn) => runAgent({ ...turn, tools, llm: llmFor() }),
  }),
);
