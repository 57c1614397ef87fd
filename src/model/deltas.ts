import type { ChatCompletionChunk } from 'openai/resources/chat/completions';
import type { CompletionUsage } from 'openai/resources/completions';
import type { ToolCall } from '../types.ts';

/** One event of a stream, in the form that OpenAI sends. */
export type Chunk = Pick<ChatCompletionChunk, 'choices' | 'usage'>;

/** A piece of one tool call. Its `index` says which. */
export type CallDelta = ChatCompletionChunk.Choice.Delta.ToolCall;

/** All that a stream's chunks add up to. */
export interface Joined {
  content: string;
  calls: ToolCall[];
  /** Why the model stopped. Undefined if the stream ended before it said. */
  finish?: string;
  usage?: CompletionUsage;
}

/** Adds up a stream, and hands each piece of text to `onText` as it comes. */
export async function joinChunks(
  chunks: AsyncIterable<Chunk>,
  onText: (text: string) => void,
): Promise<Joined> {
  const joined: Joined = { content: '', calls: [] };

  for await (const chunk of chunks) {
    // Usage comes last, in a chunk that has no choices.
    if (chunk.usage) joined.usage = chunk.usage;

    const choice = chunk.choices[0];
    if (!choice) continue;

    const { content, tool_calls = [] } = choice.delta;
    if (content) {
      joined.content += content;
      onText(content);
    }

    for (const delta of tool_calls) addCallDelta(joined.calls, delta);

    if (choice.finish_reason) joined.finish = choice.finish_reason;
  }

  return joined;
}

/** Adds a delta to the call at its index, and opens that call if it is new. */
export function addCallDelta(calls: ToolCall[], delta: CallDelta): void {
  const call = calls[delta.index] ?? {
    id: '',
    type: 'function',
    function: { name: '', arguments: '' },
  };
  calls[delta.index] = call;

  if (delta.id) call.id = delta.id;
  call.function.name += delta.function?.name ?? '';
  call.function.arguments += delta.function?.arguments ?? '';
}
