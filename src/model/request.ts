import type {
  ChatCompletionCreateParamsBase,
  ChatCompletionMessageParam as WireMessage,
} from 'openai/resources/chat/completions';
import { cachedLast, cachedPerMessage } from '../cached.ts';
import { cachedByPlace } from '../cachedByPlace.ts';
import { isObject, parseJson } from '../text/json.ts';
import type { AssistantMessage, Message } from '../types.ts';
import { inDialect } from './dialects.ts';
import { fixed } from './fixed.ts';
import { withFreshIds } from './freshIds.ts';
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

type Converter = (messages: Message[]) => WireMessage[];

const converters = new Map<string, Converter>();

/** Makes a body fit to send to this provider. */
export function adaptBody(body: Body, target: Target): WireBody {
  const convert = converters.getOrInsertComputed(target.server, () =>
    converterFor(target),
  );

  const plain = convert(body.messages);
  const messages =
    target.provider === 'anthropic' ? withFreshIds(plain) : plain;
  const wire: WireBody = { ...body, messages };

  if (body.tools) wire.tools = inDialect(body.tools, target.provider);
  if (body.tools?.length && reasonsByDefault.test(target.model)) {
    wire.reasoning_effort = 'none';
  }
  return wire;
}

function converterFor(target: Target): Converter {
  const convert = cachedPerMessage((message) => fixed(toWire(message, target)));

  // The loop makes a new system message for each step, with the same words.
  const instruct = cachedLast((content: string) =>
    convert({ role: 'system', content }),
  );

  return cachedByPlace((message) =>
    message.role === 'system' ? instruct(message.content) : convert(message),
  );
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

// Ollama refuses a whole history for one call whose arguments are broken. The
// call's result has already told the model what went wrong.
function validJson(text: string): string {
  return isObject(parseJson(text)) ? text : '{}';
}
