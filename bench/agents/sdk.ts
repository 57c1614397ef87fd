// The floor: a loop written by hand, which validates and stores nothing.

import OpenAI from 'openai';
import { type Ask, description, getTime, instructions, name } from './task.ts';

type Message = OpenAI.ChatCompletionMessageParam;
type Reply = OpenAI.ChatCompletionAssistantMessageParam;

const client = new OpenAI();

const parameters = {
  type: 'object',
  properties: { timeZone: { type: 'string' } },
  required: ['timeZone'],
};

const settings = {
  model: 'mock',
  tools: [
    { type: 'function' as const, function: { name, description, parameters } },
  ],
};

export const ask: Ask = async ({ message, maxSteps, onText }) => {
  const messages: Message[] = [
    { role: 'system', content: instructions },
    { role: 'user', content: message },
  ];

  for (let step = 0; step < maxSteps; step++) {
    const reply = await (onText ? streamed(messages, onText) : whole(messages));
    messages.push(reply);
    if (!reply.tool_calls?.length) return String(reply.content);

    for (const call of reply.tool_calls) {
      if (call.type !== 'function') continue;

      const content = await getTime(JSON.parse(call.function.arguments));
      messages.push({ role: 'tool', tool_call_id: call.id, content });
    }
  }

  throw new Error('The loop ran out of steps.');
};

async function whole(messages: Message[]): Promise<Reply> {
  const { choices } = await client.chat.completions.create({
    ...settings,
    messages,
  });
  if (!choices[0]) throw new Error('The reply has no message.');

  return choices[0].message;
}

async function streamed(
  messages: Message[],
  onText: (text: string) => void,
): Promise<Reply> {
  const chunks = await client.chat.completions.create({
    ...settings,
    messages,
    stream: true,
  });

  let content = '';
  const calls: OpenAI.ChatCompletionMessageFunctionToolCall[] = [];

  for await (const { choices } of chunks) {
    const delta = choices[0]?.delta;

    if (delta?.content) {
      content += delta.content;
      onText(delta.content);
    }

    for (const { index, id = '', function: part } of delta?.tool_calls ?? []) {
      const call = calls[index] ?? {
        id,
        type: 'function',
        function: { name: part?.name ?? '', arguments: '' },
      };
      call.function.arguments += part?.arguments ?? '';
      calls[index] = call;
    }
  }

  return { role: 'assistant', content, tool_calls: calls };
}
