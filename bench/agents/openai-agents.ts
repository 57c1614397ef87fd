import {
  Agent,
  run,
  setOpenAIAPI,
  setTracingDisabled,
  tool,
} from '@openai/agents';
import { z } from 'zod';
import { type Ask, description, getTime, instructions, name } from './task.ts';

setTracingDisabled(true);
setOpenAIAPI('chat_completions');

const parameters = z.object({ timeZone: z.string() });

const agent = new Agent({
  name: 'bench',
  model: 'mock',
  instructions,
  tools: [tool({ name, description, parameters, execute: getTime })],
});

export const ask: Ask = async ({ message, maxSteps: maxTurns, onText }) => {
  if (!onText) {
    return String((await run(agent, message, { maxTurns })).finalOutput);
  }

  const result = await run(agent, message, { maxTurns, stream: true });

  for await (const event of result) {
    if (event.type !== 'raw_model_stream_event') continue;
    if (event.data.type === 'output_text_delta') onText(event.data.delta);
  }
  await result.completed;

  return String(result.finalOutput);
};
