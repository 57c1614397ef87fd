// The order of messages: each call is followed at once by its one result.

import type { ChatMessage } from '../protocol.ts';
import { invalid, type Refusal } from './errors.ts';

export function checkHistory(messages: ChatMessage[]): Refusal {
  let asked = new Set<string>();
  let open = new Set<string>();

  for (const [index, message] of messages.entries()) {
    if (message.role === 'tool') {
      const id = message.tool_call_id ?? '';
      if (asked.size === 0) return withoutCall(index);
      if (!asked.has(id)) return wrongId(id, index);
      if (!open.delete(id)) return duplicate(id, index);
      continue;
    }

    if (open.size > 0) return withoutResult(open, `messages.[${index}].role`);

    asked = new Set();
    for (const { id } of message.tool_calls ?? []) {
      if (asked.has(id)) return duplicate(id, index);
      asked.add(id);
    }
    open = new Set(asked);
  }

  if (open.size > 0) return withoutResult(open, 'messages');
}

function withoutCall(index: number): Refusal {
  // The spelling is OpenAI's.
  return invalid(
    "Invalid parameter: messages with role 'tool' must be a response to a " +
      "preceeding message with 'tool_calls'.",
    `messages.[${index}].role`,
  );
}

function withoutResult(ids: Set<string>, param: string): Refusal {
  return invalid(
    "An assistant message with 'tool_calls' must be followed by tool " +
      "messages responding to each 'tool_call_id'. The following " +
      `tool_call_ids did not have response messages: ${[...ids].join(', ')}`,
    param,
  );
}

function wrongId(id: string, index: number): Refusal {
  return invalid(
    `Invalid parameter: 'tool_call_id' of '${id}' not found in ` +
      "'tool_calls' of previous message.",
    `messages.[${index}].tool_call_id`,
  );
}

function duplicate(id: string, index: number): Refusal {
  return invalid(
    `Invalid parameter: Duplicate value for 'tool_call_id' of '${id}' in ` +
      `message[${index}].`,
    `messages.[${index}].tool_call_id`,
  );
}
