import { runTimed } from '../harness/node.ts';
import type { Contender, Scenario } from '../harness/scenario.ts';

function engine(file: string): Contender['sample'] {
  return (setting) =>
    runTimed(['bench/workflows/chain.ts', file, `${setting.size}`], setting);
}

const ours = { measure: 'time', of: 'Agentlings' } as const;

export default {
  title: 'A workflow that saves each step to SQLite before it starts the next.',
  unit: 'ms per step',
  sizeUnit: 'steps',
  sizes: [100, 1000],
  rounds: 5,
  contenders: [
    {
      name: 'Agentlings',
      sizes: [100, 1000, 10_000],
      sample: engine('agentlings'),
    },
    { name: 'Mastra', package: '@mastra/core', sample: engine('mastra') },
    {
      name: 'LangGraph',
      package: '@langchain/langgraph',
      sample: engine('langgraph'),
    },
  ],
  targets: [
    { ...ours, size: 1000, against: ['Mastra', 'LangGraph'], atMost: 0.5 },
    {
      ...ours,
      size: 10_000,
      against: ['Agentlings'],
      againstSize: 1000,
      atMost: 1.1,
    },
  ],
} satisfies Scenario;
