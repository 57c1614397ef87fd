import type {
  AssistantMessage,
  LLMRequest,
  Message,
  Tool,
} from '../../src/types.ts';
import {
  type ChatMessage,
  type ChatRequest,
  textOf,
} from '../practice/protocol.ts';

/**
 * A request that reached the practice server, in the form that an LLM takes.
 * `originals` has the model's own replies by their first call's id, for the
 * fields that its provider needs back.
 */
export function asLLMRequest(
  request: ChatRequest,
  originals: Map<string, AssistantMessage>,
): LLMRequest {
  const format = request.response_format?.json_schema;

  const messages = request.messages.map((message) => ({
    ...message,
    content: textOf(message),
    images: imagesIn(message),
    replay: originals.get(message.tool_calls?.[0]?.id ?? '')?.replay,
  }));

  // A model reads only a tool's definition. The agent does the running.
  const tools = request.tools?.map((definition) => ({
    name: definition.function.name,
    definition,
  }));

  return {
    messages: messages as Message[],
    tools: tools as Tool[] | undefined,
    format: format as LLMRequest['format'],
  };
}

function imagesIn({ content }: ChatMessage): string[] | undefined {
  if (!Array.isArray(content)) return undefined;

  return content.flatMap((part) => part.image_url?.url ?? []);
}
