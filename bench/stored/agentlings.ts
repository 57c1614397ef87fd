import { runAgent } from '../../src/agent.ts';
import { mainThread } from '../../src/config.ts';
import { withWindow } from '../../src/context/window.ts';
import { runLLM } from '../../src/llm.ts';
import { openMemory } from '../../src/memory.ts';
import { openStore } from '../../src/store/store.ts';
import { tools } from '../agents/agentlings.ts';
import { instructions } from '../agents/task.ts';
import type { StoredAgent } from './turn.ts';

process.env.AGENT_DB = 'agent.sqlite';

const llm = withWindow(runLLM);

export const agent: StoredAgent = {
  save: (messages) => openMemory().addMessages(messages),

  async ask(userMessage) {
    const result = await runAgent({
      userMessage,
      system: instructions,
      tools,
      llm,
    });

    if (result.status !== 'done') throw new Error(JSON.stringify(result));
    return result.text;
  },

  countStored: async () => (await openStore()).countMessages(mainThread),
};
