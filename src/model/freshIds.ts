// A call's id may come from another provider. Anthropic refuses one with
// punctuation, and one that an earlier reply has used.

import { createHash } from 'node:crypto';
import type { ChatCompletionMessageParam as WireMessage } from 'openai/resources/chat/completions';
import { cached, cachedLast } from '../cached.ts';
import { fixed } from './fixed.ts';

/** The same `fixed` messages, with ids that are plain and never repeat. */
export function withFreshIds(messages: WireMessage[]): WireMessage[] {
  let replies = 0;

  return messages.map((message) => {
    if (message.role === 'assistant') replies++;

    return renamerOf(message)(replies);
  });
}

// A message is renamed again only if the number of replies before it changes.
const renamerOf = cached((message: WireMessage) =>
  cachedLast((replies: number) => fixed(renamed(message, replies))),
);

function renamed(message: WireMessage, replies: number): WireMessage {
  function fresh(id: string): string {
    const hash = createHash('sha256').update(`${replies} ${id}`).digest('hex');
    return `call_${hash.slice(0, 24)}`;
  }

  if (message.role === 'tool') {
    return { ...message, tool_call_id: fresh(message.tool_call_id) };
  }
  if (message.role !== 'assistant') return message;

  const tool_calls = message.tool_calls?.map((call) => ({
    ...call,
    id: fresh(call.id),
  }));
  return { ...message, tool_calls };
}
