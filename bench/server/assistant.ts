import { keepHeapSmall } from '../../src/apps/heap.ts';
import { startServer } from '../../src/apps/server/server.ts';
import { respond } from '../agents/assistant.ts';
import { announce } from './child.ts';

process.env.AGENT_DB = 'agent.sqlite';

// As `npm run serve` does.
keepHeapSmall();

announce((await startServer({ respond })).url);
