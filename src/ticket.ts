import { randomUUID } from 'node:crypto';
import type { AssistantMessage, ToolCall } from './types.ts';

/**
 * Gives each call a name that no other call will ever have. Its `id` will not
 * do: some providers say `call_0` every time, and a yes that was meant for one
 * call must never let another through.
 */
export function withTickets(message: AssistantMessage): AssistantMessage {
  if (!message.tool_calls) return message;

  const tool_calls = message.tool_calls.map((call) => ({
    ...call,
    ticket: randomUUID(),
  }));
  return { ...message, tool_calls };
}

/** A call that was typed into db.json by hand has only its id. */
export function ticketOf(call: ToolCall): string {
  return call.ticket ?? call.id;
}
