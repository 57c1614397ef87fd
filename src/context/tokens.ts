import { cached, cachedPerMessage } from '../cached.ts';
import { cachedByPlace } from '../cachedByPlace.ts';
import type { Message, Tool, ToolDefinition } from '../types.ts';

// Each model has a tokenizer of its own, so this is an estimate. It goes by
// bytes, not letters, because Chinese or an emoji costs more than English.
export const bytesPerToken = 4;
const tokensPerMessage = 4;

/** About how many tokens a request of these messages and tools takes. */
export function countTokens(messages: Message[], tools: Tool[] = []): number {
  return (
    tokensInEach(messages).reduce((sum, tokens) => sum + tokens, 0) +
    tools.reduce((sum, tool) => sum + tokensInTool(tool.definition), 0)
  );
}

const tokensInMessage = cachedPerMessage((message): number => {
  const calls = message.role === 'assistant' ? message.tool_calls : [];
  let tokens = tokensPerMessage + tokensIn(message.content ?? '');

  for (const { function: call } of calls ?? []) {
    tokens += tokensIn(call.name + call.arguments);
  }
  return tokens;
});

const tokensInEach = cachedByPlace(tokensInMessage);

const tokensInTool = cached((definition: ToolDefinition): number =>
  tokensIn(JSON.stringify(definition)),
);

function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / bytesPerToken);
}
