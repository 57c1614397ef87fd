// One attempt at an agent's run. The thread says how far earlier ones got.

import { openCalls } from '../approval.ts';
import type { Turn } from '../apps/terminal/app.ts';
import { resultOf } from '../history.ts';
import { openMemory } from '../memory.ts';
import { openStore } from '../store/store.ts';
import { ticketOf } from '../ticket.ts';
import type {
  AgentEvent,
  AgentResult,
  Memory,
  Message,
  Thread,
} from '../types.ts';
import { withClientTools } from './clientTool.ts';
import type { AgentRequest, Run } from './run.ts';

export const movedOn = 'A newer message was sent to the thread.';

/** A user's message names the run that it began. */
export type Marked = Message & { run?: string };

/**
 * Call it while holding the thread's turn. It keeps in `unstarted` the tickets
 * of the calls that the model has made in this attempt, until each one starts.
 */
export async function attemptAgent(
  run: Run,
  request: AgentRequest,
  respond: (turn: Turn) => Promise<AgentResult>,
  options: Omit<Turn, 'thread' | 'memory'>,
  unstarted: Set<string>,
): Promise<AgentResult> {
  const thread = { user: run.user, name: request.thread };
  const memory = markingMemory(thread, run.id, unstarted);

  const saved = run.attempt > 1 ? await savedSince(thread, run.id) : [];
  const next = saved.findIndex(({ role }, at) => at > 0 && role === 'user');
  const turn = next === -1 ? saved : saved.slice(0, next);

  // A crash can fall between saving a message and saving its event.
  for (const event of eventsOf(turn).slice(run.messagesTold)) {
    options.onEvent?.(event);
  }

  // Somebody else has spoken since, so this turn ends as it stands.
  if (next !== -1) {
    const last = turn.at(-1);

    return last?.role === 'assistant' && !last.tool_calls?.length
      ? { status: 'done', text: last.content ?? '' }
      : { status: 'stopped', reason: movedOn };
  }

  return respond({
    ...options,
    thread,
    memory,
    userMessage: saved.length === 0 ? request.message : undefined,
    addTools: (own) => withClientTools(own, request.tools),

    onEvent(event) {
      if (event.type === 'call') unstarted.delete(ticketOf(event.call));
      options.onEvent?.(event);
    },
  });
}

/** The `reply` and `result` events that go with a turn's saved messages. */
export function eventsOf(turn: Message[]): AgentEvent[] {
  const usage = { inputTokens: 0, outputTokens: 0 };

  return turn.flatMap((message, index): AgentEvent[] => {
    if (message.role === 'assistant') {
      return [{ type: 'reply', message, usage }];
    }
    if (message.role !== 'tool') return [];

    // "Outcome unknown" is news only if the true result never followed it.
    const next = turn[index + 1];
    const isReplaced =
      message.status === 'started' &&
      next?.role === 'tool' &&
      next.tool_call_id === message.tool_call_id;

    return isReplaced ? [] : [{ type: 'result', message }];
  });
}

/** Whether the thread still waits for all that run `id` has `asked`. */
export async function isStillWaiting(
  thread: Thread,
  id: string,
  asked: string[],
): Promise<boolean> {
  const log = await savedSince(thread, id);

  const waiting = openCalls(log).flatMap(
    (call) =>
      resultOf(log, call)?.pending?.map((item) => item.id) ?? ticketOf(call),
  );
  return log.length === 0 || asked.every((each) => waiting.includes(each));
}

// The mark is saved in the same write as the message. No crash can part them,
// even when the thread is in db.json and the run is in SQL.
function markingMemory(
  thread: Thread,
  run: string,
  unstarted: Set<string>,
): Memory {
  const memory = openMemory(thread);
  const mark = (message: Message): Marked =>
    message.role === 'user' ? { ...message, run } : message;

  function addMessages(messages: Message[]): Promise<void> {
    const calls = messages.flatMap((message) =>
      message.role === 'assistant' ? (message.tool_calls ?? []) : [],
    );
    for (const call of calls) unstarted.add(ticketOf(call));

    return memory.addMessages(messages.map(mark));
  }

  return { ...memory, addMessages, takeTurn: (work) => work() };
}

/** The thread from this run's message on. Empty if that was never saved. */
async function savedSince(thread: Thread, id: string): Promise<Message[]> {
  const isOurs = (message: Marked): boolean => message.run === id;

  let log = await openMemory(thread).getMessages();
  if (!log.some(isOurs)) {
    log = await (await openStore()).readMessages(thread, 0, Infinity);
  }

  const start = log.findLastIndex(isOurs);
  return start === -1 ? [] : log.slice(start);
}
