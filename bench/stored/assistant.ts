import { mainThread } from '../../src/config.ts';
import { openMemory } from '../../src/memory.ts';
import { asking } from '../agents/agentlings.ts';
import { respond } from '../agents/assistant.ts';
import { agent as bare } from './agentlings.ts';
import type { StoredAgent } from './turn.ts';

const ask = asking(
  (turn) => respond({ ...turn, thread: mainThread }),
  openMemory,
);

export const agent: StoredAgent = {
  ...bare,
  ask: (message) => ask({ message, maxSteps: 2 }),
};
