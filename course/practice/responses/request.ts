// A Responses API request, read as the chat request that means the same.

import type { ChatFunction, ChatMessage, ChatRequest } from '../protocol.ts';

export interface Item {
  type?: 'message' | 'function_call' | 'function_call_output' | 'reasoning';
  role: ChatMessage['role'];
  content: ChatMessage['content'];
  call_id: string;
  name: string;
  arguments: string;
  output: ChatMessage['content'];
}

type Format = NonNullable<ChatRequest['response_format']>;

/** As it looks once `refuseResponses` has let it in. */
export interface ResponsesRequest {
  model: string;
  input: string | Item[];
  instructions?: string;
  tools?: (ChatFunction & { type: 'function' })[];
  tool_choice?: 'none' | 'auto' | 'required' | { name: string };
  parallel_tool_calls?: boolean;
  text?: { format?: Pick<Format, 'type'> & Format['json_schema'] };
  include?: string[];
  store?: boolean;
  stream?: boolean;
}

export function asChat(request: ResponsesRequest): ChatRequest {
  const { model, stream, tool_choice: choice, parallel_tool_calls } = request;
  const chat: ChatRequest = { model, stream, messages: messagesOf(request) };

  if (request.tools?.length) {
    chat.tools = request.tools.map(({ type, ...rest }) => ({
      type,
      function: rest,
    }));
    chat.parallel_tool_calls = parallel_tool_calls;
    chat.tool_choice =
      choice && typeof choice === 'object'
        ? { type: 'function', function: { name: choice.name } }
        : choice;
  }

  if (request.text?.format) {
    const { type, ...json_schema } = request.text.format;
    chat.response_format = { type, json_schema };
  }
  return chat;
}

function messagesOf({ input, instructions }: ResponsesRequest): ChatMessage[] {
  const messages: ChatMessage[] = [];
  if (instructions) messages.push({ role: 'system', content: instructions });
  if (typeof input === 'string') {
    return [...messages, { role: 'user', content: input }];
  }

  for (const item of input) {
    const { type = 'message', call_id: id } = item;

    if (type === 'message') {
      messages.push({ role: item.role, content: item.content });
    } else if (type === 'function_call_output') {
      messages.push({ role: 'tool', tool_call_id: id, content: item.output });
    } else if (type === 'function_call') {
      const last = messages.at(-1);
      const reply: ChatMessage =
        last?.role === 'assistant'
          ? last
          : { role: 'assistant', content: null };
      if (reply !== last) messages.push(reply);

      const called = { name: item.name, arguments: item.arguments };
      reply.tool_calls ??= [];
      reply.tool_calls.push({ id, type: 'function', function: called });
    }
  }
  return messages;
}
