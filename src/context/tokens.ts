import type { Message, Tool } from '../types.ts';

// Each model has a tokenizer of its own, so this is an estimate. It goes by
// bytes, not letters, because Chinese or an emoji costs more than English.
export const bytesPerToken = 4;
const tokensPerMessage = 4;

/** About how many tokens a request of these messages and tools takes. */
export function countTokens(messages: Message[], tools: Tool[] = []): number {
  let tokens = 0;

  for (const message of messages) {
    const calls = message.role === 'assistant' ? message.tool_calls : [];

    tokens += tokensPerMessage + tokensIn(message.content ?? '');
    for (const { function: call } of calls ?? []) {
      tokens += tokensIn(call.name + call.arguments);
    }
  }
  for (const tool of tools) tokens += tokensIn(JSON.stringify(tool.definition));

  return tokens;
}

function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / bytesPerToken);
}
