// One attempt at an agent's run. The thread says how far earlier ones got.

import { openCalls } from '../approval.ts';
import type { Turn } from '../apps/terminal/app.ts';
import { resultOf } from '../history.ts';
import { openMemory } from '../memory.ts';
import { closeOpenCalls } from '../recovery.ts';
import { openStore } from '../store/store.ts';
import { ticketOf } from '../ticket.ts';
import { toolResult } from '../toolResult.ts';
import type {
  AgentEvent,
  AgentResult,
  Memory,
  Message,
  Thread,
  ToolCall,
} from '../types.ts';
import { withClientTools } from './clientTool.ts';
import type { AgentRequest, Run } from './run.ts';

export const movedOn = 'A newer message was sent to the thread.';

type Marked = Message & { run?: string };

/** Call it while holding the thread's turn. */
export async function attemptAgent(
  run: Run,
  request: AgentRequest,
  respond: (turn: Turn) => Promise<AgentResult>,
  options: Omit<Turn, 'thread' | 'memory'>,
): Promise<AgentResult> {
  const thread = { user: run.user, name: request.thread };
  const memory = markingMemory(thread, run.id);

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
  });
}

/** The `reply` and `result` events that go with a turn's saved messages. */
function eventsOf(turn: Message[]): AgentEvent[] {
  const usage = { inputTokens: 0, outputTokens: 0 };

  return turn.flatMap((message, index): AgentEvent[] => {
    if (message.role === 'assistant')
      return [{ type: 'reply', message, usage }];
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

/** The open calls with these tickets that have never been started. */
export function unstartedCalls(log: Message[], tickets: string[]): ToolCall[] {
  return openCalls(log).filter(
    (call) => tickets.includes(ticketOf(call)) && !resultOf(log, call),
  );
}

/**
 * Settles a run's open calls, so that nobody can approve one later. Give it the
 * run as it stood before it was ended, and hold the thread's turn.
 */
export async function closeCalls(run: Run): Promise<void> {
  const { id, user, request, state, decisions } = run;
  if (!('thread' in request)) return;

  const memory = openMemory({ user, name: request.thread });
  const log: Marked[] = await memory.getMessages();
  if (log.findLast(({ role }) => role === 'user')?.run !== id) return;

  const pending = state.status === 'paused' ? state.pending : [];
  const asked = [...pending.map((item) => item.id), ...Object.keys(decisions)];

  const notRun = unstartedCalls(log, asked).map((call) =>
    toolResult(call, 'Not run: the user moved on while it was waiting.'),
  );
  const results = [...notRun, ...closeOpenCalls([...log, ...notRun], [])];
  if (results.length > 0) await memory.addMessages(results);
}

// The mark is saved in the same write as the message. No crash can part them,
// even when the thread is in db.json and the run is in SQL.
function markingMemory(thread: Thread, run: string): Memory {
  const memory = openMemory(thread);
  const mark = (message: Message): Marked =>
    message.role === 'user' ? { ...message, run } : message;

  return {
    ...memory,
    addMessages: (messages) => memory.addMessages(messages.map(mark)),
    takeTurn: (work) => work(),
  };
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
