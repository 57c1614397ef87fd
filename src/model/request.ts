import { createHash } from 'node:crypto';
import type {
  ChatCompletionCreateParamsBase,
  ChatCompletionMessageParam as WireMessage,
} from 'openai/resources/chat/completions';
import { cachedPerMessage } from '../cached.ts';
import { isObject, parseJson } from '../text/json.ts';
import type { AssistantMessage, Message } from '../types.ts';
import { inDialect } from './dialects.ts';
import { fixed } from './fixed.ts';
import type { Target } from './providers.ts';

/** A request body, with the messages as the agent keeps them. */
export type Body = Omit<
  ChatCompletionCreateParamsBase,
  'messages' | 'stream'
> & { messages: Message[] };

export type WireBody = Omit<Body, 'messages'> & {
  messages: WireMessage[];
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

const converters = new Map<string, (message: Message) => WireMessage>();

/** Makes a body fit to send to this provider. */
export function adaptBody(body: Body, target: Target): WireBody {
  const convert =
    converters.get(target.server) ??
    cachedPerMessage((message) => fixed(toWire(message, target)));
  converters.set(target.server, convert);

  const plain = body.messages.map(convert);
  const messages =
    target.provider === 'anthropic' ? withFreshIds(plain) : plain;
  const wire: WireBody = { ...body, messages };

  if (body.tools) wire.tools = inDialect(body.tools, target.provider);
  if (body.tools?.length && reasonsByDefault.test(target.model)) {
    wire.reasoning_effort = 'none';
  }
  return wire;
}

// Copies only the fields that the API knows, since Groq and Gemini refuse any
// other, and the rest are the agent's own business.
function toWire(message: Message, target: Target): WireMessage {
  const { role } = message;

  if (role === 'assistant') return replyToWire(message, target);
  if (role === 'user' && message.images) {
    const images = message.images.map((url) => ({
      type: 'image_url' as const,
      image_url: { url },
    }));
    const text = { type: 'text' as const, text: message.content };

    return { role, content: [text, ...images] };
  }
  if (role !== 'tool') return { role, content: message.content };

  return { role, tool_call_id: message.tool_call_id, content: message.content };
}

function replyToWire(message: AssistantMessage, target: Target): WireMessage {
  const { replay } = message;
  const own = replay?.provider === target.server ? replay : undefined;
  const standIn = own?.calls ? undefined : standIns[target.provider];

  const calls = message.tool_calls?.map(({ id, function: call }) => ({
    ...standIn?.call,
    ...own?.calls?.[id],
    id,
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
function withFreshIds(messages: WireMessage[]): WireMessage[] {
  let replies = 0;

  function fresh(id: string): string {
    const hash = createHash('sha256').update(`${replies} ${id}`).digest('hex');
    return `call_${hash.slice(0, 24)}`;
  }

  return messages.map((message) => {
    if (message.role === 'tool') {
      return { ...message, tool_call_id: fresh(message.tool_call_id) };
    }
    if (message.role !== 'assistant') return message;

    replies++;
    const tool_calls = message.tool_calls?.map((call) => ({
      ...call,
      id: fresh(call.id),
    }));
    return { ...message, tool_calls };
  });
}

// Ollama refuses a whole history for one call whose arguments are broken. The
// call's result has already told the model what went wrong.
function validJson(text: string): string {
  return isObject(parseJson(text)) ? text : '{}';
}
