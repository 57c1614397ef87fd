import { messageOf } from './errors.ts';
import { runWithTimeLimit } from './timeLimit.ts';
import { toolResult } from './toolResult.ts';
import type { RunOptions, Tool, ToolCall, ToolMessage } from './types.ts';

/** Finds a call's tool and checks its arguments. Throws if either is wrong. */
export function readCall(
  call: ToolCall,
  tools: Tool[],
): { tool: Tool; args: unknown } {
  const { name, arguments: json } = call.function;

  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) {
    const names = tools.map((known) => known.name).join(', ') || 'none';
    throw new Error(`There is no tool called ${name}. Tools: ${names}.`);
  }

  let args: unknown;
  try {
    args = JSON.parse(json);
  } catch {
    throw new Error('The arguments were cut off or are not valid JSON.');
  }

  return { tool, args: tool.parse(args) };
}

/** Answers one call. It never throws: a failure is a result like any other. */
export async function runTool(
  call: ToolCall,
  tools: Tool[],
  options: RunOptions = {},
): Promise<ToolMessage> {
  try {
    const { tool, args } = readCall(call, tools);
    const output = await runWithTimeLimit({ tool, args, call }, options);

    return toolResult(call, output);
  } catch (error) {
    return toolResult(call, `Error: ${messageOf(error)}`);
  }
}
