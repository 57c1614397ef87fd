import { AgentError } from '../errors.ts';
import { pause } from '../toolResult.ts';
import type { ToolOptions } from '../types.ts';
import { startRun } from './runs.ts';
import type { Caller } from './tool.ts';
import type { Workflow } from './workflow.ts';

/**
 * Runs a workflow for one tool call, under the call's ticket. Gives its output,
 * or a `pause` for what it is waiting for. If it failed or was stopped, throws.
 */
export async function runAsTool(
  workflow: Workflow<unknown>,
  args: unknown,
  options: ToolOptions & Caller,
): Promise<unknown> {
  const { ticket, ...rest } = options;

  const result = await startRun(workflow, args, { ...rest, runId: ticket });

  if (result.status === 'done') return result.output;
  if (result.status === 'paused') return pause(result.pending);

  throw new AgentError(result.reason);
}
