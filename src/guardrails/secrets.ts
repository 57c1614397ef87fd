import { messageOf } from '../errors.ts';
import { runLLM } from '../llm.ts';
import { openMemory } from '../memory.ts';
import { configuredSecrets, maskSecrets } from '../text/secrets.ts';
import type {
  Agent,
  AgentEvent,
  AgentOptions,
  LLM,
  Message,
  Tool,
} from '../types.ts';
import { masking } from './mask.ts';
import { parseJson, withOutputProcessors } from './output.ts';

type Mask = (text: string) => string;

/**
 * Keeps the configured keys, and any `more`, out of all that a run sends,
 * saves or shows. Put it outside every other wrapper.
 */
export function withSecretsMasked(agent: Agent, more: string[] = []): Agent {
  return async (options) => {
    const secrets = spellings([...configuredSecrets(), ...more]);
    if (secrets.length === 0) return agent(options);

    const mask: Mask = (text) => maskSecrets(text, secrets);
    const guarded = withOutputProcessors(agent, [masking(secrets)]);

    const masked = maskOptions(options, mask);
    if (masked.userMessage !== options.userMessage) {
      const text = 'Your message held a key, which was replaced by [secret].';
      options.onEvent?.({ type: 'notice', text });
    }

    return maskData(await guarded(masked), mask);
  };
}

/**
 * For the model itself, beneath wrappers such as recall. They add stored
 * messages to a request after `withSecretsMasked` has seen it.
 */
export function withMaskedRequests(llm: LLM): LLM {
  return (request) => {
    const secrets = spellings(configuredSecrets());

    return maskLLM(llm, (text) => maskSecrets(text, secrets))(request);
  };
}

/** JSON data with the configured keys masked. If it has none, the same object. */
export function withoutSecrets<T>(data: T): T {
  const secrets = spellings(configuredSecrets());
  if (secrets.length === 0) return data;

  return maskData(data, (text) => maskSecrets(text, secrets));
}

/** Each secret as it is, as JSON writes it, and as a URL does. */
function spellings(secrets: string[]): string[] {
  const all = secrets.flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret),
  ]);

  return [...new Set(all)].filter(Boolean).sort((a, b) => b.length - a.length);
}

function maskOptions(options: AgentOptions, mask: Mask): AgentOptions {
  const { userMessage, decisions, tools, onEvent } = options;
  const { llm = runLLM, memory = openMemory() } = options;

  return {
    ...options,
    userMessage: userMessage && mask(userMessage),
    decisions: maskData(decisions, mask),
    tools: tools.map((tool) => maskTool(tool, mask)),
    llm: maskLLM(llm, mask),
    onEvent: onEvent && ((event) => onEvent(maskEvent(event, mask))),
    memory: {
      ...memory,
      addMessages: (messages) =>
        memory.addMessages(messages.map((each) => maskMessage(each, mask))),
    },
  };
}

// A long result is cut to size after this. Masking it any later would miss a
// key that the cut had split in two.
function maskTool(tool: Tool, mask: Mask): Tool {
  return {
    ...tool,
    async run(args, options) {
      try {
        const output = await tool.run(args, options);
        if (typeof output === 'string') return mask(output);

        const json = JSON.stringify(output) ?? '';
        return mask(json) === json ? output : mask(json);
      } catch (cause) {
        throw new Error(mask(messageOf(cause)), { cause });
      }
    },
  };
}

// The request is masked too: a key may be in the instructions, or in a
// message that was saved before the key was configured.
function maskLLM(llm: LLM, mask: Mask): LLM {
  return async (request) => {
    const messages = request.messages.map((each) => maskMessage(each, mask));
    const reply = await llm({ ...request, messages });

    // The reply's text is left to the filter that masks it as it streams.
    const { content } = reply.message;
    const message = { ...maskMessage(reply.message, mask), content };

    return { ...reply, message };
  };
}

function maskEvent(event: AgentEvent, mask: Mask): AgentEvent {
  // The model's own events have been through `maskLLM`.
  return event.type === 'notice' || event.type === 'result'
    ? maskData(event, mask)
    : event;
}

function maskMessage<M extends Message>(message: M, mask: Mask): M {
  const copy: Message = { ...message };
  if (copy.content) copy.content = mask(copy.content);

  if (copy.role === 'tool') copy.pending &&= maskData(copy.pending, mask);

  if (copy.role === 'assistant') {
    copy.refusal &&= mask(copy.refusal);
    copy.reasoning &&= mask(copy.reasoning);
    copy.replay &&= maskData(copy.replay, mask);
    copy.tool_calls &&= copy.tool_calls.map((call) => {
      const json = maskArguments(call.function.arguments, mask);
      return { ...call, function: { ...call.function, arguments: json } };
    });
  }

  return { ...message, ...copy };
}

// JSON has many ways to spell a character, such as `\/` for a slash.
function maskArguments(json: string, mask: Mask): string {
  if (!json.includes('\\')) return mask(json);

  const plain = JSON.stringify(parseJson(json)) ?? json;
  return mask(mask(plain) === plain ? json : plain);
}

/** JSON data with its strings masked. Data with no secret is not copied. */
function maskData<T>(data: T, mask: Mask): T {
  const json = JSON.stringify(data) ?? '';
  if (mask(json) === json) return data;

  return JSON.parse(json, (_key, value: unknown) =>
    typeof value === 'string' ? mask(value) : value,
  );
}
