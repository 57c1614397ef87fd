// Our tools, and the agent itself, as an MCP client sees them.

import type {
  CallToolResult,
  Tool as ListedTool,
} from '@modelcontextprotocol/server';
import type { TerminalApp } from '../apps/terminal/app.ts';
import { messageOf } from '../errors.ts';
import { openMemory } from '../memory.ts';
import { runWithTimeLimit } from '../timeLimit.ts';
import { toolResult } from '../toolResult.ts';
import { readCall } from '../toolRunner.ts';
import type { RunOptions, Thread, Tool, ToolCall } from '../types.ts';
import { waitingInThread } from './waiting.ts';

/** The tools that a client may run: nobody is here to approve the others. */
export function safeTools(tools: Tool[]): Tool[] {
  return tools.filter((tool) => !tool.needsApproval);
}

/** The answer to `tools/list`. */
export function listTools(tools: Tool[]): ListedTool[] {
  return safeTools(tools).map(({ name, definition }) => ({
    name,
    description: definition.function.description,
    inputSchema: { ...definition.function.parameters, type: 'object' },
  }));
}

/** The answer to `tools/call`. It never throws. */
export async function callTool(
  call: ToolCall,
  tools: Tool[],
  options: RunOptions = {},
): Promise<CallToolResult> {
  try {
    // A client can ask for any name, whether it was listed or not.
    const { tool, args } = readCall(call, safeTools(tools));

    const output = await runWithTimeLimit({ tool, args, call }, options);
    const text = toolResult(call, output).content;

    return { content: [{ type: 'text', text }] };
  } catch (error) {
    const text = messageOf(error);

    return { content: [{ type: 'text', text }], isError: true };
  }
}

/** One turn for a client. With no message, it finds out how the last ended. */
export async function askAgent(
  app: TerminalApp,
  { message, thread }: { message?: string; thread: Thread },
  { signal, onEvent }: RunOptions = {},
): Promise<string> {
  const memory = openMemory(thread, (text) =>
    onEvent?.({ type: 'notice', text }),
  );

  // No `decisions`: a yes has to come from the person, by another way.
  const result = await app.respond({
    userMessage: message,
    thread,
    memory,
    signal,
    onEvent,
  });

  if (result.status === 'done') return result.text;
  if (result.status === 'stopped') throw new Error(result.reason);

  return waitingInThread(result.pending, thread);
}
