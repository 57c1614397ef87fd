// A request in the form that OpenAI's Responses API takes.

import type {
  ChatCompletionContentPart,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type {
  FunctionTool,
  ResponseCreateParamsBase,
  ResponseInputContent,
  ResponseInputItem,
  ResponseOutputMessage,
} from 'openai/resources/responses/responses';
import type { LLMRequest, Message, Tool } from '../types.ts';
import type { Target } from './providers.ts';
import { adaptBody } from './request.ts';

export type ResponsesBody = Omit<ResponseCreateParamsBase, 'stream'>;

export function responsesBody(
  { messages, tools = [], format }: LLMRequest,
  target: Target,
): ResponsesBody {
  const { model } = target;
  const mended = adaptBody({ model, messages }, target).messages;

  return {
    model,
    input: mended.flatMap((message, index) =>
      itemsOf(message, sentBackWith(messages[index], target)),
    ),
    tools: tools.length > 0 ? tools.map(toolOf) : undefined,
    text: format && { format: { type: 'json_schema', ...format } },
    // By default OpenAI keeps the conversation. Our log is the only copy, so the
    // model's reasoning comes to us sealed, and we send it back.
    store: false,
    include: ['reasoning.encrypted_content'],
  };
}

/** Who may be sent a reply's sealed reasoning: the model that wrote it. */
export function sealOf({ server, model }: Target): string {
  return `${server}/${model}`;
}

/** What a model needs to see again beside each of its own replies. */
interface SentBack {
  reasoning?: ResponseInputItem[];
  phase?: ResponseOutputMessage['phase'];
}

function sentBackWith(message: Message | undefined, target: Target): SentBack {
  const replay = message?.role === 'assistant' ? message.replay : undefined;

  return (replay?.provider === sealOf(target) && replay.message) || {};
}

// Here a call is an item of its own, beside the messages.
function itemsOf(
  message: ChatCompletionMessageParam,
  { reasoning = [], phase }: SentBack,
): ResponseInputItem[] {
  if (message.role === 'user' && Array.isArray(message.content)) {
    return [{ role: 'user', content: message.content.flatMap(partOf) }];
  }

  const content = String(message.content ?? '');

  if (message.role === 'tool') {
    const call_id = message.tool_call_id;
    return [{ type: 'function_call_output', call_id, output: content }];
  }
  if (message.role !== 'assistant') {
    return [{ role: message.role === 'user' ? 'user' : 'system', content }];
  }

  const items = [...reasoning];
  if (content)
    items.push({ type: 'message', role: 'assistant', content, phase });

  for (const call of message.tool_calls ?? []) {
    if (call.type !== 'function') continue;
    items.push({ type: 'function_call', call_id: call.id, ...call.function });
  }
  return items;
}

function partOf(part: ChatCompletionContentPart): ResponseInputContent[] {
  if (part.type === 'text') return [{ type: 'input_text', text: part.text }];
  if (part.type !== 'image_url') return [];

  const image_url = part.image_url.url;
  return [{ type: 'input_image', image_url, detail: 'auto' }];
}

function toolOf({ definition }: Tool): FunctionTool {
  // Unlike chat completions, this API is strict unless it is told not to be.
  const { parameters = null, strict, ...rest } = definition.function;

  return { ...rest, type: 'function', parameters, strict: strict ?? false };
}
