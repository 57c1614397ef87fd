import { floor, ours, peerNames, peers, timeStep } from '../agents/lineup.ts';
import type { Scenario } from '../harness/scenario.ts';

const versusPeers = { of: ours.name, size: 200, against: peerNames };

export default {
  title: 'A tool loop on in-memory history, with streamed replies.',
  unit: 'ms per step',
  sizeUnit: 'steps',
  sizes: [200],
  rounds: 5,
  contenders: [ours, floor, ...peers].map((entrant) => ({
    ...entrant,
    sample: (setting) => timeStep(entrant, 'streamed', setting),
  })),
  targets: [
    { ...versusPeers, measure: 'time', atMost: 0.5 },
    { ...versusPeers, measure: 'megabytes', atMost: 1 },
  ],
} satisfies Scenario;
