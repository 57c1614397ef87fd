// The assistant and its workflows, as tools for an MCP client.

import * as z from 'zod';
import { mainThread } from '../../config.ts';
import { askAgent } from '../../mcp/offer.ts';
import { waitingAt } from '../../mcp/waiting.ts';
import { defineTool } from '../../tool.ts';
import type { LLM, RunOptions, Tool } from '../../types.ts';
import type { StepEvent } from '../../workflow/flow.ts';
import { startRun } from '../../workflow/runs.ts';
import { longToolMs, workflowTool } from '../../workflow/tool.ts';
import type { Workflow } from '../../workflow/workflow.ts';
import type { TerminalApp } from '../terminal/app.ts';

const { user } = mainThread;

export function assistantTool(app: TerminalApp): Tool {
  return defineTool({
    name: 'ask_assistant',
    description:
      "Ask the user's personal assistant, which has their notes and memory.",
    parameters: z.strictObject({
      message: z
        .string()
        .optional()
        .describe('Leave it out to get an answer that had to wait'),
      conversation: z
        .string()
        .regex(/^[\w-]{1,40}$/)
        .optional()
        .describe('A name, to keep this talk apart from others'),
    }),
    timeoutMs: longToolMs,

    run({ message, conversation }, options) {
      // A client cannot name the person's own threads, or cancel what waits there.
      const name = conversation ? `mcp-${conversation}` : 'mcp';

      return askAgent(app, { message, thread: { user, name } }, options);
    },
  });
}

/** If the workflow has to wait, the client is told how the person resumes it. */
export function offerWorkflow(
  workflow: Workflow,
  modelFor: (run: RunOptions) => LLM,
): Tool {
  return {
    ...workflowTool(workflow, { user }),

    async run(args, { signal, onEvent }) {
      // A client that hears nothing for long gives up.
      function onStep({ name, status }: StepEvent): void {
        if (status !== 'running') return;
        onEvent?.({ type: 'notice', text: `Running ${name}` });
      }

      const options = { user, llm: modelFor({ onEvent }), signal, onStep };
      const run = await startRun(workflow as Workflow<unknown>, args, options);

      if (run.status === 'done') return run.output;
      if (run.status !== 'paused') throw new Error(run.reason);

      return waitingAt(run.pending, `npm run workflow -- resume ${run.runId}`);
    },
  };
}
