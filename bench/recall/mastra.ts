import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { Agent } from '@mastra/core/agent';
import { LibSQLStore, LibSQLVector } from '@mastra/libsql';
import { Memory } from '@mastra/memory';
import { type Contestant, dimensions, messageAt, vectorOf } from './history.ts';

const url = `file:${process.env.AGENT_DB}`;
const baseURL = process.env.OPENAI_BASE_URL ?? '';
const ids = { threadId: 'main', resourceId: 'me' };

const storage = new LibSQLStore({ id: 'messages', url });
const vector = new LibSQLVector({ id: 'vectors', url });
const provider = createOpenAICompatible({ name: 'mock', baseURL });

const memory = new Memory({
  storage,
  vector,
  embedder: provider.embeddingModel('mock'),
  options: {
    lastMessages: 20,
    generateTitle: false,
    semanticRecall: {
      topK: 3,
      messageRange: { before: 2, after: 1 },
      scope: 'resource',
    },
  },
});

const agent = new Agent({
  id: 'bench',
  name: 'bench',
  instructions: 'Be brief.',
  model: { id: 'mock/mock', api: 'chat', url: baseURL, apiKey: 'mock' },
  memory,
});

export default {
  // In bulk, into the tables that Memory uses, which would take far longer.
  async seed(size) {
    const indexName = `memory_messages_${dimensions}`;
    await memory.createThread(ids);
    await vector.createIndex({ indexName, dimension: dimensions });
    const store = await storage.getStore('memory');

    // A run that was stopped carries on where it was.
    const { count } = await vector.describeIndex({ indexName });

    for (let start = count; start < size; start += 500) {
      const batch = Array.from({ length: 500 }, (_, i) => start + i);

      await store?.saveMessages({
        messages: batch.map((n) => {
          const { role, content: text } = messageAt(n);
          const parts = [{ type: 'text' as const, text }];
          const createdAt = new Date(Date.UTC(2020, 0, 1, 0, n));

          const content = { format: 2 as const, parts };
          return { ...ids, id: `m${n}`, role, content, createdAt };
        }),
      });
      await vector.upsert({
        indexName,
        vectors: batch.map((n) => vectorOf(messageAt(n).content)),
        metadata: batch.map((n) => ({
          message_id: `m${n}`,
          thread_id: ids.threadId,
          resource_id: ids.resourceId,
        })),
      });
    }
  },

  async ask(message) {
    const options = { thread: ids.threadId, resource: ids.resourceId };

    return (await agent.generate(message, { memory: options })).text;
  },
} satisfies Contestant;
