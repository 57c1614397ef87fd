import { resultOf } from './history.ts';
import { ticketOf } from './ticket.ts';
import { readCall } from './toolRunner.ts';
import type { Message, Pending, Tool, ToolCall } from './types.ts';

/** The calls in the model's last reply that still need a result. */
export function openCalls(log: Message[]): ToolCall[] {
  const reply = log.findLast((message) => message.role !== 'tool');
  if (reply?.role !== 'assistant') return [];

  return (reply.tool_calls ?? []).filter((call) => {
    const result = resultOf(log, call);

    return result === undefined || result.status === 'paused';
  });
}

/** What to ask a person before this call runs. Undefined if it needs no yes. */
export function approvalFor(
  call: ToolCall,
  tools: Tool[],
): Pending | undefined {
  try {
    const { tool, args } = readCall(call, tools);
    if (!tool.needsApproval) return undefined;

    return { id: ticketOf(call), tool: tool.name, args };
  } catch {
    // Nobody should be asked about a call that cannot run. `runTool` will
    // tell the model what is wrong with it.
    return undefined;
  }
}

/** What a paused thread is waiting for, read from its log. */
export function waitingIn(log: Message[], tools: Tool[]): Pending[] {
  return openCalls(log).flatMap((call) => {
    const { name, arguments: args } = call.function;

    const paused = resultOf(log, call)?.pending;
    if (paused) return paused;

    // Its server may be down for now. A person must still be able to say no.
    if (!tools.some((tool) => tool.name === name)) {
      return { id: ticketOf(call), tool: name, args };
    }
    return approvalFor(call, tools) ?? [];
  });
}
