import { type ChatMessage, type ChatRequest, textOf } from './protocol.ts';

/** An estimate: English runs to about four characters a token. */
export function countTokens(text: string): number {
  return Math.ceil(text.length / 4);
}

export function messageTokens(message: ChatMessage): number {
  const calls = (message.tool_calls ?? []).map(
    (call) => call.function.name + call.function.arguments,
  );
  const framing = 3;
  return framing + countTokens(textOf(message) + calls.join(''));
}

export function promptTokens(request: ChatRequest): number {
  let total = request.tools ? countTokens(JSON.stringify(request.tools)) : 0;
  for (const message of request.messages) total += messageTokens(message);
  return total;
}
