import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { END, START, StateGraph } from '@langchain/langgraph';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';
import { z } from 'zod';
import type { Build } from './chain.ts';

const path = join(process.env.AGENT_HOME ?? '', 'langgraph.db');
const checkpointer = SqliteSaver.fromConnString(path);
checkpointer.db.pragma('journal_mode = WAL');
checkpointer.db.pragma('synchronous = NORMAL');

const value = z.object({ n: z.number() });

export const build: Build = (length, addOne) => {
  const thread_id = randomUUID();

  // One node that leads back to itself. A graph of many nodes is far slower,
  // as each checkpoint then holds a version for every one of them.
  const graph = new StateGraph(value)
    .addNode('step', addOne)
    .addEdge(START, 'step')
    .addConditionalEdges('step', ({ n }) => (n < length ? 'step' : END))
    .compile({ checkpointer });

  return {
    async run() {
      const { n } = await graph.invoke(
        { n: 0 },
        {
          configurable: { thread_id },
          recursionLimit: length + 1,
          // By default it starts the next step before the last one is saved.
          durability: 'sync',
        },
      );
      return n;
    },

    async countSaved() {
      const history = graph.getStateHistory({ configurable: { thread_id } });

      let saved = 0;
      for await (const { values } of history) saved += values.n > 0 ? 1 : 0;
      return saved;
    },
  };
};
