import { runAgent } from '../../src/agent.ts';
import { keepHeapSmall } from '../../src/apps/heap.ts';
import { startServer } from '../../src/apps/server/server.ts';
import { withWindow } from '../../src/context/window.ts';
import { runLLM } from '../../src/llm.ts';
import { tools } from '../agents/agentlings.ts';
import { instructions } from '../agents/task.ts';
import { announce } from './child.ts';

process.env.AGENT_DB = 'agent.sqlite';

// As `npm run serve` does.
keepHeapSmall();

const { url } = await startServer({
  respond: (turn) =>
    runAgent({
      ...turn,
      system: instructions,
      llm: withWindow(turn.wrapModel?.(runLLM) ?? runLLM),
      tools: tools.map((tool) => ({
        ...tool,
        needsApproval: turn.context?.ask === true,
      })),
    }),
});

announce(url);
