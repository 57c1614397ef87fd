import { approvalFor, openCalls } from './approval.ts';
import { resultOf } from './history.ts';
import { toolResult } from './toolResult.ts';
import type { Message, Tool, ToolCall, ToolMessage } from './types.ts';

/** A truthful result for each open call, now that the user has moved on. */
export function closeOpenCalls(log: Message[], tools: Tool[]): ToolMessage[] {
  return openCalls(log).map((call) => {
    // Only a tool that paused has a result and is still open.
    const neverStarted = approvalFor(call, tools) && !resultOf(log, call);

    return toolResult(
      call,
      neverStarted
        ? 'Not run: the user moved on and did not approve it.'
        : 'Interrupted before it finished, and the user has moved on.',
    );
  });
}

/**
 * The worst case, to be saved before an approved tool runs. The true result
 * replaces it. After a crash it stands, so the tool is never run again.
 */
export function startedResult(call: ToolCall): ToolMessage {
  const content =
    'Outcome unknown: the tool was started, but the run was interrupted. ' +
    'Check whether it took effect before you try it again.';

  return { ...toolResult(call, content), status: 'started' };
}
