// A reply in OpenAI's two forms: one object, or a stream of chunks.

import type { ChatRequest, ChatToolCall } from './protocol.ts';
import type { Call, Reply } from './script.ts';
import { messageTokens, promptTokens } from './tokens.ts';

/** What every form of a reply is made from. */
interface Answer {
  message: {
    role: 'assistant';
    content: string | null;
    tool_calls?: ChatToolCall[];
    refusal: string | null;
  };
  finish_reason: string;
  usage: {
    prompt_tokens: number;
    completion_tokens: number;
    total_tokens: number;
  };
}

export function completion(reply: Reply, request: ChatRequest): object {
  const { message, finish_reason, usage } = answerOf(reply, request);

  return {
    ...envelope('chat.completion', request),
    choices: [{ index: 0, message, finish_reason }],
    usage,
  };
}

export function chunks(reply: Reply, request: ChatRequest): object[] {
  const { message, finish_reason, usage } = answerOf(reply, request);
  const head = envelope('chat.completion.chunk', request);
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason }],
  });

  const pieces = reply.pieces ?? wordByWord(message.content);
  const opening = message.content === null ? null : '';
  const deltas = [
    { role: 'assistant', content: opening, refusal: null },
    ...pieces.map((content) => ({ content })),
    ...wordByWord(message.refusal).map((refusal) => ({ refusal })),
    ...(message.tool_calls ?? []).flatMap(callDeltas),
  ];

  const all = [
    ...deltas.map((delta) => chunk(delta)),
    chunk({}, finish_reason),
  ];
  if (!request.stream_options?.include_usage) return all;
  return [...all, { ...head, choices: [], usage }];
}

function envelope(object: string, { model, messages }: ChatRequest): object {
  const id = `chatcmpl-practice-${messages.length}`;
  return { id, object, created: Math.floor(Date.now() / 1000), model };
}

export function answerOf(reply: Reply, request: ChatRequest): Answer {
  const calls = toolCalls(reply.calls ?? [], request);
  const message = {
    role: 'assistant' as const,
    content: reply.text ?? reply.pieces?.join('') ?? null,
    ...(calls.length > 0 && { tool_calls: calls }),
    refusal: reply.refusal ?? null,
  };

  const { prompt_tokens, completion_tokens } = reply.usage ?? {
    prompt_tokens: promptTokens(request),
    completion_tokens: messageTokens(message),
  };
  const total_tokens = prompt_tokens + completion_tokens;

  return {
    message,
    finish_reason: reply.finish ?? (calls.length > 0 ? 'tool_calls' : 'stop'),
    usage: { prompt_tokens, completion_tokens, total_tokens },
  };
}

function toolCalls(calls: Call[], request: ChatRequest): ChatToolCall[] {
  const earlier = request.messages.flatMap(
    ({ tool_calls }) => tool_calls ?? [],
  );

  let last = 0;
  for (const { id = '' } of [...earlier, ...calls]) {
    last = Math.max(last, Number(/^call_(\d{1,9})$/.exec(id)?.[1] ?? 0));
  }

  return calls.map(({ id, name, args = {} }) => ({
    id: id ?? `call_${++last}`,
    type: 'function',
    function: {
      name,
      arguments: typeof args === 'string' ? args : JSON.stringify(args),
    },
  }));
}

export function wordByWord(text: string | null): string[] {
  return text?.match(/\s*\S+|\s+/g) ?? [];
}

function callDeltas(call: ChatToolCall, index: number): object[] {
  const { name, arguments: args } = call.function;
  const fragments = args.match(/.{1,6}/gsu) ?? [];

  return [
    { ...call, function: { name, arguments: '' } },
    ...fragments.map((fragment) => ({ function: { arguments: fragment } })),
  ].map((part) => ({ tool_calls: [{ index, ...part }] }));
}
