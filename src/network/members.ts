import { limits } from '../config.ts';
import { AgentError } from '../errors.ts';
import type { LLM, LLMRequest, Message, Tool, ToolCall } from '../types.ts';
import { type Caller, workflowTool } from '../workflow/tool.ts';
import type { Workflow } from '../workflow/workflow.ts';
import { agentTool } from './agents.ts';
import type { SubAgent } from './delegate.ts';
import { condense, type Job } from './job.ts';
import type { Route } from './route.ts';

export type Member = SubAgent | Workflow | Tool;

function isAgent(member: Member): member is SubAgent {
  return 'system' in member;
}

/** To the loop, every member is a tool. */
export function asTools(members: Member[], caller: Caller): Tool[] {
  const names = ['done', ...members.map(({ name }) => name)];

  if (new Set(names).size < names.length) {
    throw new AgentError('Each member needs its own name, other than "done".');
  }

  return members.map((member) => {
    if (isAgent(member)) return agentTool(member, caller);

    return 'kind' in member ? workflowTool(member, caller) : member;
  });
}

/** The calls that carry a route out. Text, if the model needs to know more. */
export async function callsForRoute(
  { next: name, message }: Route,
  job: Job,
  members: Member[],
  llm: LLM,
  { tools = [], context, signal }: LLMRequest,
): Promise<ToolCall['function'][] | string> {
  const instructions = message.trim() || job.task;
  const notes = condense(job.results, limits.resultCharacters);

  // An agent reads prose, so no model has to copy the results out for it.
  if (members.some((member) => member.name === name && isAgent(member))) {
    const task = `${instructions}\n\n${notes}`.trim();

    return [{ name, arguments: JSON.stringify({ task }) }];
  }

  const messages: Message[] = [
    { role: 'system', content: `Call ${name} to do what the user last asks.` },
    { role: 'user', content: job.task },
    { role: 'assistant', content: notes || 'What should I do first?' },
    { role: 'user', content: instructions },
  ];
  const chosen = tools.filter((tool) => tool.name === name);
  const reply = await llm({ messages, tools: chosen, context, signal });

  const { tool_calls: calls, content } = reply.message;
  return calls?.length ? calls.map((call) => call.function) : (content ?? '');
}
