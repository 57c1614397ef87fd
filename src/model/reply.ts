import { randomBytes } from 'node:crypto';
import type { ChatCompletion } from 'openai/resources/chat/completions';
import type { AssistantMessage, LLMRequest, ToolCall } from '../types.ts';
import { ModelError } from './errors.ts';
import type { Target } from './providers.ts';

/** Takes the message out of a completion, in the one form the agent keeps. */
export function tidyReply(
  completion: ChatCompletion,
  _request: LLMRequest,
  target: Target,
): AssistantMessage {
  const raw = completion.choices?.[0]?.message;
  const content = raw?.content || raw?.refusal || null;
  const usedIds = new Set<string>();

  const calls = (raw?.tool_calls ?? [])
    .filter((call) => call.type !== 'custom')
    .map((call): ToolCall => {
      const isUsable = call.id && !usedIds.has(call.id);
      const id = isUsable ? call.id : `call_${randomBytes(8).toString('hex')}`;
      usedIds.add(id);

      const { name, arguments: args } = call.function;
      return { id, type: 'function', function: { name, arguments: args } };
    });

  if (calls.length > 0) {
    return { role: 'assistant', content, tool_calls: calls };
  }
  if (!content) {
    throw new ModelError(
      'reply',
      `${target.model} sent an empty reply. Try again.`,
    );
  }
  if (raw?.refusal) return { role: 'assistant', content, refusal: raw.refusal };
  return { role: 'assistant', content };
}
