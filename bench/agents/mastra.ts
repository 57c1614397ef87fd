import { Agent, type AgentConfig } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import { type Ask, description, getTime, instructions, name } from './task.ts';

const inputSchema = z.object({ timeZone: z.string() });

export const settings = {
  id: 'bench',
  name: 'bench',
  instructions,
  model: {
    id: 'mock/mock',
    api: 'chat',
    url: process.env.OPENAI_BASE_URL,
    apiKey: process.env.OPENAI_API_KEY,
  },
  tools: {
    [name]: createTool({
      id: name,
      description,
      inputSchema,
      execute: getTime,
    }),
  },
} satisfies AgentConfig;

const agent = new Agent(settings);

export const ask: Ask = async ({ message, maxSteps, onText }) => {
  if (!onText) return (await agent.generate(message, { maxSteps })).text;

  const result = await agent.stream(message, { maxSteps });
  for await (const text of result.textStream) onText(text);

  return result.text;
};
