import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, isStepCount, streamText, type ToolSet, tool } from 'ai';
import { z } from 'zod';
import { type Ask, description, getTime, instructions, name } from './task.ts';

const model = createOpenAICompatible({
  name: 'mock',
  baseURL: String(process.env.OPENAI_BASE_URL),
  apiKey: process.env.OPENAI_API_KEY,
}).chatModel('mock');

const inputSchema = z.object({ timeZone: z.string() });
export const tools: ToolSet = {
  [name]: tool({ description, inputSchema, execute: getTime }),
};

export const ask: Ask = async ({ message, maxSteps, onText }) => {
  const options = {
    model,
    instructions,
    tools,
    prompt: message,
    stopWhen: isStepCount(maxSteps),
    telemetry: { isEnabled: false },
  };

  if (!onText) return (await generateText(options)).text;

  const result = streamText(options);
  for await (const text of result.textStream) onText(text);

  return result.text;
};
