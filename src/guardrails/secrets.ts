import { cached, cachedPerMessage } from '../cached.ts';
import { cachedByPlace } from '../cachedByPlace.ts';
import { startsTurn } from '../context/turns.ts';
import { messageOf } from '../errors.ts';
import { runLLM } from '../llm.ts';
import { openMemory } from '../memory.ts';
import { parseJson } from '../text/json.ts';
import { configuredSecrets, maskData, maskSecrets } from '../text/secrets.ts';
import type {
  Agent,
  AgentEvent,
  AgentOptions,
  AssistantMessage,
  LLM,
  Message,
  Tool,
  ToolCall,
} from '../types.ts';
import { masking } from './mask.ts';
import { withOutputProcessors } from './output.ts';

/**
 * Keeps the configured keys, and any `more`, out of all that a run sends,
 * saves or shows. Put it outside every other wrapper.
 */
export function withSecretsMasked(agent: Agent, more: string[] = []): Agent {
  return async (options) => {
    const secrets = configuredSecrets(more);
    if (secrets.length === 0) return agent(options);

    const guarded = withOutputProcessors(agent, [masking(secrets)]);

    const masked = maskOptions(options, secrets);
    if (masked.userMessage !== options.userMessage) {
      const text = 'Your message held a key, which was replaced by [secret].';
      options.onEvent?.({ type: 'notice', text });
    }

    return maskData(await guarded(masked), secrets);
  };
}

/**
 * For the model itself, beneath wrappers such as recall. They add stored
 * messages to a request after `withSecretsMasked` has seen it.
 */
export function withMaskedRequests(llm: LLM): LLM {
  let masked: LLM | undefined;

  return (request) => {
    // Reading every setting is slow, so the steps of a turn share one reading.
    if (!masked || startsTurn(request)) {
      masked = maskLLM(llm, configuredSecrets());
    }

    return masked(request);
  };
}

function maskOptions(options: AgentOptions, secrets: string[]): AgentOptions {
  const { userMessage, decisions, tools, onEvent } = options;
  const { llm = runLLM, memory = openMemory() } = options;

  return {
    ...options,
    userMessage: userMessage && maskSecrets(userMessage, secrets),
    decisions: maskData(decisions, secrets),
    tools: tools.map((tool) => maskTool(tool, secrets)),
    llm: maskLLM(llm, secrets),
    onEvent: onEvent && ((event) => onEvent(maskEvent(event, secrets))),
    memory: {
      ...memory,
      addMessages: (messages) =>
        memory.addMessages(messages.map(maskerFor(secrets))),
    },
  };
}

/**
 * A long result is cut to size after this. Masking it any later would miss a
 * key that the cut had split in two.
 */
export function maskTool(tool: Tool, secrets: string[]): Tool {
  return {
    ...tool,
    async run(args, options) {
      try {
        const output = await tool.run(args, options);
        if (typeof output === 'string') return maskSecrets(output, secrets);

        const json = JSON.stringify(output) ?? '';
        const masked = maskSecrets(json, secrets);
        return masked === json ? output : masked;
      } catch (cause) {
        throw new Error(maskSecrets(messageOf(cause), secrets), { cause });
      }
    },
  };
}

const maskerFor = cached((secrets: string[]) =>
  cachedPerMessage((message) => maskMessage(message, secrets)),
);

// The request is masked too: a key may be in the instructions, or in a
// message that was saved before the key was configured.
function maskLLM(llm: LLM, secrets: string[]): LLM {
  const mask = maskerFor(secrets);
  const maskEach = cachedByPlace(mask);

  return async (request) => {
    const messages = maskEach(request.messages);
    const reply = await llm({ ...request, messages });

    const masked = mask(reply.message) as AssistantMessage;
    if (masked === reply.message) return reply;

    // The reply's text is left to the filter that masks it as it streams.
    const { content } = reply.message;
    return { ...reply, message: { ...masked, content } };
  };
}

function maskEvent(event: AgentEvent, secrets: string[]): AgentEvent {
  // The model's own events have been through `maskLLM`.
  return event.type === 'notice' || event.type === 'result'
    ? maskData(event, secrets)
    : event;
}

/** A message with no secret stays as it is. */
function maskMessage(message: Message, secrets: string[]): Message {
  const copy = { ...message };
  if (copy.content) copy.content = maskSecrets(copy.content, secrets);

  if (copy.role === 'tool') copy.pending &&= maskData(copy.pending, secrets);

  if (copy.role === 'assistant') {
    copy.refusal &&= maskSecrets(copy.refusal, secrets);
    copy.reasoning &&= maskSecrets(copy.reasoning, secrets);
    copy.replay &&= maskData(copy.replay, secrets);
    copy.tool_calls &&= maskCalls(copy.tool_calls, secrets);
  }

  const keys = Object.keys(copy) as (keyof Message)[];
  const isSame = keys.every((key) => copy[key] === message[key]);

  return isSame ? message : copy;
}

function maskCalls(calls: ToolCall[], secrets: string[]): ToolCall[] {
  const masked = calls.map((call) => {
    const json = maskArguments(call.function.arguments, secrets);
    if (json === call.function.arguments) return call;

    return { ...call, function: { ...call.function, arguments: json } };
  });

  return masked.every((call, index) => call === calls[index]) ? calls : masked;
}

// JSON has many ways to spell a character, such as `\/` for a slash.
function maskArguments(json: string, secrets: string[]): string {
  if (!json.includes('\\')) return maskSecrets(json, secrets);

  const plain = JSON.stringify(parseJson(json)) ?? json;
  const holdsSecret = maskSecrets(plain, secrets) !== plain;

  return maskSecrets(holdsSecret ? plain : json, secrets);
}
