import { createHash } from 'node:crypto';
import type {
  ChatCompletionCreateParamsBase,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import { isObject, parseJson } from '../text/json.ts';
import type { AssistantMessage, Message } from '../types.ts';
import { inDialect } from './dialects.ts';
import { onceForEachMessage } from './once.ts';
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

// What two providers want back even on a reply that another model wrote. The
// signature is the one that Google documents for that case.
const standIns: Record<string, { message?: object; call?: object }> = {
  deepseek: { message: { reasoning_content: '' } },
  gemini: {
    call: {
      extra_content: {
        google: { thought_signature: 'skip_thought_signature_validator' },
      },
    },
  },
};

const once = onceForEachMessage<ChatCompletionMessageParam>();

/** Makes a body fit to send to this provider. */
export function adaptBody(body: Body, target: Target): WireBody {
  let replies = 0;
  let key = target.server;

  const messages = body.messages.map((message) => {
    if (message.role === 'assistant') replies++;
    // Only Anthropic's ids depend on where a message stands.
    if (target.provider === 'anthropic') key = `anthropic ${replies}`;

    return once(message, key, () => toWire(message, target, replies));
  });
  const wire: WireBody = { ...body, messages };

  if (body.tools) wire.tools = inDialect(body.tools, target.provider);
  if (body.tools?.length && reasonsByDefault.test(target.model)) {
    wire.reasoning_effort = 'none';
  }
  return wire;
}

// Copies only the fields that the API knows, since Groq and Gemini refuse any
// other, and the rest are the agent's own business.
function toWire(
  message: Message,
  target: Target,
  reply: number,
): ChatCompletionMessageParam {
  const { role } = message;

  if (role === 'assistant') return replyToWire(message, target, reply);
  if (role === 'user' && message.images) {
    const images = message.images.map((url) => ({
      type: 'image_url' as const,
      image_url: { url },
    }));
    const text = { type: 'text' as const, text: message.content };

    return { role, content: [text, ...images] };
  }
  if (role !== 'tool') return { role, content: message.content };

  const id = validId(message.tool_call_id, target, reply);
  return { role, tool_call_id: id, content: message.content };
}

function replyToWire(
  message: AssistantMessage,
  target: Target,
  reply: number,
): ChatCompletionMessageParam {
  const { replay } = message;
  const own = replay?.provider === target.server ? replay : undefined;
  const standIn = own?.calls ? undefined : standIns[target.provider];

  const calls = message.tool_calls?.map(({ id, function: call }) => ({
    ...standIn?.call,
    ...own?.calls?.[id],
    id: validId(id, target, reply),
    type: 'function' as const,
    function: { name: call.name, arguments: validJson(call.arguments) },
  }));

  return {
    ...standIn?.message,
    ...own?.message,
    role: 'assistant',
    // llama.cpp has refused null here, and Anthropic refuses empty text.
    content: message.content || (target.provider === 'anthropic' ? null : ''),
    // OpenAI refuses an empty list.
    tool_calls: calls?.length ? calls : undefined,
  };
}

// An id may come from another provider. Anthropic refuses one with punctuation,
// and one that an earlier reply has used.
function validId(id: string, { provider }: Target, reply: number): string {
  if (provider !== 'anthropic') return id;

  const hash = createHash('sha256').update(`${reply} ${id}`).digest('hex');
  return `call_${hash.slice(0, 24)}`;
}

// Ollama refuses a whole history for one call whose arguments are broken. The
// call's result has already told the model what went wrong.
function validJson(text: string): string {
  return isObject(parseJson(text)) ? text : '{}';
}
