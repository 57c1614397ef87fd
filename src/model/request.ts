import type {
  ChatCompletionCreateParamsBase,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { AssistantMessage, Message } from '../types.ts';
import type { Target } from './providers.ts';

/** A request body, with the messages as the agent keeps them. */
export type Body = Omit<
  ChatCompletionCreateParamsBase,
  'messages' | 'stream'
> & { messages: Message[] };

export type WireBody = Omit<Body, 'messages'> & {
  messages: ChatCompletionMessageParam[];
};

// These take tools on chat completions only with their reasoning turned off.
const reasonsByDefault = /^gpt-(5\.6|6)/;

/** Makes a body fit to send to this provider. */
export function adaptBody(body: Body, target: Target): WireBody {
  const messages = body.messages.map((message) => toWire(message, target));
  const wire: WireBody = { ...body, messages };

  if (body.tools?.length && reasonsByDefault.test(target.model)) {
    wire.reasoning_effort = 'none';
  }
  return wire;
}

// Copies only the fields that the API knows, since Groq and Gemini refuse any
// other, and the rest are the agent's own business.
function toWire(message: Message, target: Target): ChatCompletionMessageParam {
  const { role } = message;

  if (role === 'assistant') return replyToWire(message, target);
  if (role !== 'tool') return { role, content: message.content };

  return { role, tool_call_id: message.tool_call_id, content: message.content };
}

function replyToWire(
  message: AssistantMessage,
  target: Target,
): ChatCompletionMessageParam {
  const { replay } = message;
  const own = replay?.provider === target.provider ? replay : undefined;

  const calls = message.tool_calls?.map(({ id, function: call }) => ({
    ...own?.calls?.[id],
    id,
    type: 'function' as const,
    function: { name: call.name, arguments: validJson(call.arguments) },
  }));

  return {
    ...own?.message,
    role: 'assistant',
    // llama.cpp has refused null here, and everyone takes an empty string.
    content: message.content ?? '',
    // OpenAI refuses an empty list.
    tool_calls: calls?.length ? calls : undefined,
  };
}

// Ollama refuses a whole history for one call whose arguments are broken. The
// call's result has already told the model what went wrong.
function validJson(text: string): string {
  try {
    JSON.parse(text);
    return text.trimStart().startsWith('{') ? text : '{}';
  } catch {
    return '{}';
  }
}
