import type { AgentResult, Tool, ToolOptions } from '../types.ts';
import type { Caller } from '../workflow/tool.ts';
import { runGuarded } from './guarded.ts';
import { openLog } from './log.ts';
import { relay } from './relay.ts';

/** An agent that works for another. It is plain data, like a job advert. */
export interface SubAgent {
  name: string;
  /** Its caller chooses it by this. */
  description: string;
  system: string;
  tools: Tool[];
  maxSteps?: number;
}

/**
 * Runs a sub-agent on a task, in a log of its own. Called again with the same
 * ticket, it carries on from that log and is not given the task twice.
 */
export async function delegate(
  agent: SubAgent,
  task: string,
  options: ToolOptions & Caller,
): Promise<AgentResult> {
  const { name, system, tools, maxSteps } = agent;
  const { user, ticket, llm, context, decisions, signal, onEvent } = options;

  const memory = await openLog(user, ticket);
  const isNew = (await memory.getMessages()).length === 0;

  return runGuarded(name, user, {
    userMessage: isNew ? task : undefined,
    system,
    tools,
    maxSteps,
    memory,
    llm,
    context,
    decisions,
    signal,
    onEvent: relay(name, onEvent),
  });
}
