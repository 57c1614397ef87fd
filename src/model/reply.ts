import { randomBytes } from 'node:crypto';
import { APIError } from 'openai';
import type { ChatCompletion } from 'openai/resources/chat/completions';
import type { CompletionUsage } from 'openai/resources/completions';
import { isObject, parseJson } from '../text/json.ts';
import type {
  AssistantMessage,
  LLMRequest,
  Replay,
  ToolCall,
} from '../types.ts';
import { explainError, ModelError } from './errors.ts';
import type { Target } from './providers.ts';
import {
  argumentsOf,
  errorIn,
  type RawCall,
  type RawMessage,
  type RawReply,
  textOf,
} from './replyShapes.ts';
import { splitThinking } from './thinking.ts';

// Finish reasons that mean "there was more to come", as providers spell them.
const outOfRoom = /length|max_tokens|context_window/i;
const filtered = /content_filter|safety|recitation|prohibited/i;
const gaveUp = /error|abort|insufficient|malformed/i;

// OpenAI refuses a history that has longer ones.
const longestId = 40;
const longestName = 64;

/** Takes the message out of a completion, whether it was streamed or not. */
export function tidyReply(
  completion: ChatCompletion,
  request: LLMRequest,
  target: Target,
): AssistantMessage {
  const { raw, finish } = readChoice(completion, target);
  if (completion?.usage) countThinking(completion.usage);

  const { answer, thinking } = splitThinking(textOf(raw.content));
  const isCut = outOfRoom.test(finish) || filtered.test(finish);

  // Gemini says "stop" after calls, so the finish reason is no guide to them.
  const calls = tidyCalls(raw.tool_calls ?? [], request, isCut);

  const refusal = textOf(raw.refusal);
  const content = answer.trim() ? answer : refusal || null;

  if (calls.length === 0 && !refusal) {
    const fault = faultInAnswer(content, finish, request);
    if (fault) throw new ModelError('reply', `${target.model} ${fault}`);
  }

  const reasoning =
    textOf(raw.reasoning_content) || textOf(raw.reasoning) || thinking;
  const replay = replayOf(raw, calls, target);

  return {
    role: 'assistant',
    content,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(refusal && { refusal }),
    ...(reasoning && { reasoning }),
    ...(replay && { replay }),
  };
}

/** Gemini charges for thinking as output, but counts it only in the total. */
function countThinking(usage: CompletionUsage): void {
  const output = usage.total_tokens - usage.prompt_tokens;

  if (output > (usage.completion_tokens ?? 0)) usage.completion_tokens = output;
}

function readChoice(
  completion: unknown,
  target: Target,
): { raw: RawMessage; finish: string } {
  try {
    // The SDK hands over bare text when a reply is not labelled as JSON.
    const reply: RawReply | undefined =
      typeof completion === 'string' ? JSON.parse(completion) : completion;

    const error = errorIn(reply);
    if (error) throw error;

    const choice = reply?.choices?.[0];
    const finish = choice?.finish_reason ?? '';
    if (gaveUp.test(finish)) {
      throw new APIError(undefined, undefined, `it said: ${finish}`, undefined);
    }

    return { raw: choice?.message ?? {}, finish };
  } catch (error) {
    throw explainError(error, target);
  }
}

function tidyCalls(
  calls: RawCall[],
  { messages }: LLMRequest,
  isCut: boolean,
): ToolCall[] {
  const usedIds = new Set<string>();
  const isUsed = (id: string): boolean =>
    usedIds.has(id) ||
    messages.some(
      (message) => message.role === 'tool' && message.tool_call_id === id,
    );

  return calls.map((call) => {
    let id = String(call.id ?? '');
    if (!id || id.length > longestId || isUsed(id)) {
      id = `call_${randomBytes(8).toString('hex')}`;
    }
    usedIds.add(id);

    // Saved as it came, a name such as "a.b" would fail every later request.
    const name = (call.function?.name || 'unnamed')
      .replace(/[^\w-]/g, '_')
      .slice(0, longestName);

    // Blank means "no arguments", unless the reply ended before they came.
    let args = argumentsOf(call);
    if (!args.trim() && !isCut) args = '{}';

    return { id, type: 'function', function: { name, arguments: args } };
  });
}

/** Why this text cannot stand as an answer, if it cannot. */
function faultInAnswer(
  text: string | null,
  finish: string,
  request: LLMRequest,
): string | undefined {
  if (outOfRoom.test(finish)) {
    return (
      'ran out of room, so its answer was cut off. Ask for a shorter one, ' +
      'or start a new thread.'
    );
  }
  if (filtered.test(finish)) {
    return (
      "had its answer cut off by the provider's content filter. Try other " +
      'words.'
    );
  }
  if (!text) {
    return (
      'sent an empty reply. Try again. On a local model, the conversation ' +
      'may have outgrown its context length.'
    );
  }

  const tool = toolCalledIn(text);
  if (request.tools?.some(({ name }) => name === tool)) {
    return (
      `wrote a call to ${tool} as text, so nothing was run. This model is ` +
      'not making real tool calls: set AGENT_MODEL to one that does.'
    );
  }
  return undefined;
}

/** Small models write a call as their answer: bare, fenced or in tags. */
function toolCalledIn(text: string): unknown {
  if (!text.includes('{')) return undefined;

  const json = text
    .trim()
    .replace(/^(```\w*|<tool_call>)|(```|<\/tool_call>)$/g, '');

  const [call] = [parseJson(json)].flat();
  const isCall = isObject(call) && (call.arguments ?? call.parameters);

  return isCall ? call.name : undefined;
}

/** DeepSeek, Gemini and OpenRouter refuse a history that lacks these. */
function replayOf(
  raw: RawMessage,
  calls: ToolCall[],
  { server }: Target,
): Replay | undefined {
  const { reasoning_content, reasoning_details, extra_content } = raw;
  const ofMessage = Object.entries({
    reasoning_content,
    reasoning_details: reasoning_details?.length ? reasoning_details : null,
    extra_content,
  }).filter(([, value]) => value !== undefined && value !== null);

  const ofCalls = calls.flatMap(({ id }, index) => {
    const extra_content = raw.tool_calls?.[index]?.extra_content;
    return extra_content ? [[id, { extra_content }] as const] : [];
  });

  if (ofMessage.length + ofCalls.length === 0) return undefined;

  return {
    provider: server,
    ...(ofMessage.length > 0 && { message: Object.fromEntries(ofMessage) }),
    ...(ofCalls.length > 0 && { calls: Object.fromEntries(ofCalls) }),
  };
}
