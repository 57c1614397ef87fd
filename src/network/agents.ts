// A sub-agent as a tool, and as a step of a workflow.

import * as z from 'zod';
import { AgentError } from '../errors.ts';
import { defineTool } from '../tool.ts';
import { pause } from '../toolResult.ts';
import type { AgentResult, Tool, ToolOptions } from '../types.ts';
import { type Flow, Suspended } from '../workflow/flow.ts';
import { step } from '../workflow/step.ts';
import { type Caller, longToolMs } from '../workflow/tool.ts';
import type { SubAgent } from './delegate.ts';

const request = z.object({
  task: z
    .string()
    .describe('What to do, with every fact needed: it sees nothing else'),
});

export function agentTool(agent: SubAgent, caller: Caller): Tool {
  return defineTool({
    name: agent.name,
    description: agent.description,
    parameters: request,
    timeoutMs: longToolMs,

    async run({ task }, options) {
      const result = await consult(agent, task, { ...options, ...caller });

      return result.status === 'done' ? result.text : pause(result.pending);
    },
  });
}

/** If the agent needs an approval, the workflow is suspended for it. */
export function agentStep<const Name extends string>(
  agent: SubAgent & { name: Name },
): Flow<{ task: string }, string, Name> {
  return step({
    name: agent.name as Name,
    input: request,
    output: z.string(),

    async run({ task }, options) {
      const result = await consult(agent, task, options);
      if (result.status === 'paused') throw new Suspended(result.pending);

      return result.text;
    },
  });
}

async function consult(
  agent: SubAgent,
  task: string,
  options: ToolOptions & Caller,
): Promise<Exclude<AgentResult, { status: 'stopped' }>> {
  // Loaded on first use, so that offering an agent costs start-up little.
  const { delegate } = await import('./delegate.ts');

  const result = await delegate(agent, task, options);
  if (result.status !== 'stopped') return result;

  throw new AgentError(`${agent.name} stopped: ${result.reason}`);
}
