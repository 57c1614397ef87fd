// A run that ends early leaves calls open. Each gets a result that is true.

import { openCalls } from '../approval.ts';
import { resultOf } from '../history.ts';
import { openMemory } from '../memory.ts';
import { ticketOf } from '../ticket.ts';
import { toolResult } from '../toolResult.ts';
import type { Message, ToolCall } from '../types.ts';
import type { Marked } from './agentRun.ts';
import type { Run } from './run.ts';

/**
 * Settles a run's open calls, so that nobody can approve one later. Hold the
 * thread's turn, and give the tickets of any that are known to be `unstarted`.
 * Gives all the messages of the run's turn, if that is the thread's last.
 */
export async function closeCalls(
  { id, user, request, asked }: Run,
  unstarted: Iterable<string> = [],
): Promise<Message[]> {
  if (!('thread' in request)) return [];

  const memory = openMemory({ user, name: request.thread });
  const log: Marked[] = await memory.getMessages();

  const start = log.findLastIndex(({ role }) => role === 'user');
  if (log[start]?.run !== id) return [];

  // A call that was asked about leaves a result before it starts.
  const neverStarted = new Set([...asked, ...unstarted]);

  function truthAbout(call: ToolCall): string {
    if (resultOf(log, call)) {
      return 'Interrupted before it finished, and the user has moved on.';
    }
    if (neverStarted.has(ticketOf(call))) {
      return 'Not run: the user moved on before it started.';
    }
    return (
      'Outcome unknown: the run was cut off, and may have started this tool. ' +
      'Check whether it took effect before you try it again.'
    );
  }

  const results = openCalls(log).map((it) => toolResult(it, truthAbout(it)));
  if (results.length > 0) await memory.addMessages(results);

  return [...log.slice(start), ...results];
}
