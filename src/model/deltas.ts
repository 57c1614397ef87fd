import type { ChatCompletionChunk } from 'openai/resources/chat/completions';
import type { CompletionUsage } from 'openai/resources/completions';
import type { ToolCall } from '../types.ts';

/** One event of a stream, in the form that OpenAI sends. */
export type Chunk = Pick<ChatCompletionChunk, 'choices' | 'usage'>;

/** A piece of one tool call. Its `index` says which. */
export type CallDelta = ChatCompletionChunk.Choice.Delta.ToolCall;

/** What a stream's chunks add up to so far. */
export interface Draft {
  content: string;
  calls: ToolCall[];
  /** Why the model stopped. Undefined until it says. */
  finish?: string;
  usage?: CompletionUsage;
}

/** Adds one chunk to the draft, and hands any text in it to `onText`. */
export function addChunk(
  draft: Draft,
  chunk: Chunk,
  onText: (text: string) => void,
): void {
  // Usage comes last, in a chunk that has no choices.
  if (chunk.usage) draft.usage = chunk.usage;

  const choice = chunk.choices[0];
  if (!choice) return;

  const { content, tool_calls = [] } = choice.delta;
  if (content) {
    draft.content += content;
    onText(content);
  }

  for (const delta of tool_calls) addCallDelta(draft.calls, delta);

  if (choice.finish_reason) draft.finish = choice.finish_reason;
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
