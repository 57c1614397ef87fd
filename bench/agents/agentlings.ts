import { runAgent } from '../../src/agent.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { defineTool } from '../../src/tool.ts';
import type { AgentOptions, AgentResult, Memory } from '../../src/types.ts';
import { type Ask, description, getTime, instructions, name } from './task.ts';

// The project's own zod, or this contender alone would load two copies.
const zod = import.meta.resolve('../../node_modules/zod/index.js');
const { z }: typeof import('zod') = await import(zod);

const parameters = z.object({ timeZone: z.string() });
export const tools = [
  defineTool({ name, description, parameters, run: getTime }),
];

/** Makes an `Ask` of anything that takes a turn as `runAgent` does. */
export function asking(
  respond: (
    options: Omit<AgentOptions, 'tools'> & { memory: Memory },
  ) => Promise<AgentResult>,
  memory: () => Memory = tempMemory,
): Ask {
  return async ({ message, maxSteps, onText }) => {
    const result = await respond({
      userMessage: message,
      memory: memory(),
      maxSteps,
      onEvent:
        onText &&
        ((event) => {
          if (event.type === 'text') onText(event.text);
        }),
    });

    if (result.status !== 'done') throw new Error(JSON.stringify(result));
    return result.text;
  };
}

export const ask = asking((turn) =>
  runAgent({ ...turn, system: instructions, tools }),
);
