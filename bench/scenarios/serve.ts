import type { Scenario } from '../harness/scenario.ts';
import { askAgentlings, askMastra, timeRuns } from '../server/load.ts';

export default {
  title: 'Streamed runs with one tool call over HTTP, from 20 clients at once.',
  unit: 'ms per run',
  sizeUnit: 'runs',
  sizes: [400],
  rounds: 3,
  contenders: [
    {
      name: 'Agentlings',
      sample: (setting) => timeRuns('agentlings', askAgentlings, setting),
    },
    {
      name: 'the assistant',
      sample: (setting) => timeRuns('assistant', askAgentlings, setting),
    },
    {
      name: 'Mastra',
      package: '@mastra/hono',
      sample: (setting) => timeRuns('mastra', askMastra, setting),
    },
  ],
  targets: ['Agentlings', 'the assistant'].map((of) => ({
    measure: 'time',
    of,
    size: 400,
    against: ['Mastra'],
    atMost: 0.5,
  })),
} satisfies Scenario;
