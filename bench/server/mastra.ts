import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { Agent } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import {
  type HonoBindings,
  type HonoVariables,
  MastraServer,
} from '@mastra/hono';
import { LibSQLStore } from '@mastra/libsql';
import { Memory } from '@mastra/memory';
import { Hono } from 'hono';
import { settings } from '../agents/mastra.ts';
import { announce } from './child.ts';

const url = `file:${join(process.env.AGENT_HOME ?? '', 'mastra.db')}`;
const storage = new LibSQLStore({ id: 'bench', url });

const memory = new Memory({
  storage,
  options: { lastMessages: 20, generateTitle: false },
});

const mastra = new Mastra({
  agents: { bench: new Agent({ ...settings, memory }) },
  storage,
  logger: false,
});

const app = new Hono<{ Bindings: HonoBindings; Variables: HonoVariables }>();
await new MastraServer({ app, mastra }).init();

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) =>
  announce(`http://127.0.0.1:${port}`),
);
