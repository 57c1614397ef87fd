import { ChatOpenAICompletions } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import { type Ask, description, getTime, instructions, name } from './task.ts';

const schema = z.object({ timeZone: z.string() });

const agent = createAgent({
  model: new ChatOpenAICompletions({ model: 'mock' }),
  systemPrompt: instructions,
  tools: [tool(getTime, { name, description, schema })],
});

export const ask: Ask = async ({ message, maxSteps, onText }) => {
  const input = { messages: [{ role: 'user', content: message }] };
  // The graph counts the model and the tools as a step each.
  const recursionLimit = 2 * maxSteps + 1;

  if (!onText) {
    const { messages } = await agent.invoke(input, { recursionLimit });
    return String(messages.at(-1)?.text);
  }

  const chunks = await agent.stream(input, {
    recursionLimit,
    streamMode: 'messages',
  });

  let answer = '';
  for await (const [{ type, content }] of chunks) {
    if (type !== 'ai' || typeof content !== 'string') continue;

    answer += content;
    onText(content);
  }

  return answer;
};
