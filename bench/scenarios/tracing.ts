import {
  type Entrant,
  ours,
  peerNames,
  peers,
  timeStep,
} from '../agents/lineup.ts';
import type { Scenario } from '../harness/scenario.ts';

const traced: Entrant = {
  name: 'Agentlings, traced to SQLite',
  file: 'agentlings-traced',
};

export default {
  title: 'The tool loop with tracing on, beside frameworks with theirs off.',
  unit: 'ms per step',
  sizeUnit: 'steps',
  sizes: [200],
  rounds: 3,
  contenders: [traced, ours, ...peers].map((entrant) => ({
    ...entrant,
    sample: (setting) => timeStep(entrant, 'whole', setting),
  })),
  targets: [
    {
      measure: 'time',
      of: traced.name,
      size: 200,
      against: peerNames,
      atMost: 1,
    },
  ],
} satisfies Scenario;
