import type { Scenario } from '../harness/scenario.ts';
import { timeStreams } from '../server/load.ts';

export default {
  title: 'Finishing paused runs, each of which has an event stream open.',
  unit: 'ms per run',
  sizeUnit: 'open streams',
  sizes: [100, 1000],
  rounds: 3,
  contenders: [{ name: 'Agentlings', sample: timeStreams }],
  targets: [
    {
      measure: 'time',
      of: 'Agentlings',
      size: 1000,
      against: ['Agentlings'],
      againstSize: 100,
      atMost: 1.5,
    },
  ],
} satisfies Scenario;
