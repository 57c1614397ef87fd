// The assistant as shipped, with every wrapper and tool, on in-memory history.
import { assistant } from '../../src/assistant.ts';
import { mainThread } from '../../src/config.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { tools } from './agentlings.ts';
import { type Ask, name } from './task.ts';

// A key that is worth masking, and room to send the whole turn, as peers do.
process.env.OPENAI_API_KEY = 'sk-bench-0123456789abcdef';
process.env.AGENT_CONTEXT_TOKENS = '1000000';

export const ask: Ask = async ({ message, maxSteps, onText }) => {
  const limit = { maxSteps };

  const result = await assistant.respond({
    ...limit,
    userMessage: message,
    thread: mainThread,
    memory: tempMemory(),
    addTools: (own) => [...tools, ...own.filter((tool) => tool.name !== name)],
    onEvent:
      onText &&
      ((event) => {
        if (event.type === 'text') onText(event.text);
      }),
  });

  if (result.status !== 'done') throw new Error(JSON.stringify(result));
  return result.text;
};
