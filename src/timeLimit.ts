import { limits } from './config.ts';
import { ticketOf } from './ticket.ts';
import type { RunOptions, Tool, ToolCall } from './types.ts';

// About 25 days. Given more, such as `Infinity`, a timer fires at once.
const longestTimerMs = 2 ** 31 - 1;

/**
 * Calls `tool.run`, and throws if its time runs out or the run is stopped.
 * The tool is told through its signal, but is not trusted to listen.
 */
export async function runWithTimeLimit(
  { tool, args, call }: { tool: Tool; args: unknown; call: ToolCall },
  { context, decisions, signal, onEvent }: RunOptions = {},
): Promise<unknown> {
  if (signal?.aborted) throw new Error('The user stopped this before it ran.');

  const controller = new AbortController();
  const { promise: failure, reject: fail } = Promise.withResolvers<never>();

  const giveUp = (why: string): void => {
    const error = new Error(`${why} It may or may not have taken effect.`);
    fail(error);
    controller.abort(error);
  };

  const ms = Math.min(tool.timeoutMs ?? limits.toolMs, longestTimerMs);
  const tooSlow = `${tool.name} timed out after ${ms / 1000} seconds.`;
  const timer = setTimeout(giveUp, ms, tooSlow);

  const onStop = (): void => giveUp(`The user interrupted ${tool.name}.`);
  signal?.addEventListener('abort', onStop);

  try {
    const output = tool.run(args, {
      ticket: ticketOf(call),
      signal: controller.signal,
      context,
      decisions,
      onEvent,
    });
    return await Promise.race([output, failure]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', onStop);
  }
}
