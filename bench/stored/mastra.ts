import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Agent } from '@mastra/core/agent';
import { LibSQLStore } from '@mastra/libsql';
import { Memory } from '@mastra/memory';
import { settings } from '../agents/mastra.ts';
import type { StoredAgent } from './turn.ts';

const url = `file:${join(process.env.AGENT_HOME ?? '', 'mastra.db')}`;
const ids = { threadId: 'main', resourceId: 'me' };

const memory = new Memory({
  storage: new LibSQLStore({ id: 'bench', url }),
  options: { lastMessages: 20, generateTitle: false },
});
await memory.createThread({ ...ids, title: 'main' });

const mastra = new Agent({ ...settings, memory });

// Mastra orders a thread by time, so each old message gets a time of its own.
let clock = Date.now() - 86_400_000;

export const agent: StoredAgent = {
  async save(messages) {
    await memory.saveMessages({
      messages: messages.map(({ role, content }) => ({
        ...ids,
        id: randomUUID(),
        role,
        createdAt: new Date(clock++),
        content: { format: 2, parts: [{ type: 'text', text: content }] },
      })),
    });
  },

  async ask(message) {
    const { text } = await mastra.generate(message, {
      memory: { thread: ids.threadId, resource: ids.resourceId },
    });
    return text;
  },

  countStored: async () => (await memory.recall({ ...ids, perPage: 1 })).total,
};
