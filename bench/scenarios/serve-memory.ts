import type { Scenario } from '../harness/scenario.ts';
import { askAgentlings, timeRuns } from '../server/load.ts';

export default {
  title: "The server's memory, as the runs of `serve` go on and on.",
  unit: 'ms per run',
  sizeUnit: 'runs',
  sizes: [3000, 10_000],
  rounds: 3,
  contenders: [
    {
      name: 'Agentlings',
      sample: (setting) => timeRuns('agentlings', askAgentlings, setting),
    },
  ],
  targets: [
    {
      measure: 'megabytes',
      of: 'Agentlings',
      size: 10_000,
      against: ['Agentlings'],
      againstSize: 3000,
      atMost: 1.15,
    },
  ],
} satisfies Scenario;
