// The assistant as shipped, with every wrapper and tool.
import type { Turn } from '../../src/apps/terminal/app.ts';
import { assistant } from '../../src/assistant.ts';
import { mainThread } from '../../src/config.ts';
import type { AgentResult } from '../../src/types.ts';
import { asking, tools } from './agentlings.ts';
import { name } from './task.ts';

// A key that is worth masking, and room to send the whole turn, as peers do.
process.env.OPENAI_API_KEY = 'sk-bench-0123456789abcdef';
process.env.AGENT_CONTEXT_TOKENS = '1000000';

// Recall has scenarios of its own, in which the peer has it on too.
process.env.AGENT_EMBEDDING_MODEL = 'off';

/** Its `get_time` gives way to the one that every contender has. */
export function respond(turn: Turn): Promise<AgentResult> {
  return assistant.respond({
    ...turn,
    addTools: (own) => [...tools, ...own.filter((tool) => tool.name !== name)],
  });
}

export const ask = asking((turn) => respond({ ...turn, thread: mainThread }));
