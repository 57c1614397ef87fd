import {
  floor,
  ours,
  peerNames,
  peers,
  shipped,
  timeStep,
} from '../agents/lineup.ts';
import type { Scenario } from '../harness/scenario.ts';

const versusPeers = { of: ours.name, size: 200, against: peerNames };

export default {
  title: 'A tool loop on in-memory history, with whole replies.',
  unit: 'ms per step',
  sizeUnit: 'steps',
  sizes: [20, 200],
  rounds: 5,
  contenders: [ours, shipped, floor, ...peers].map((entrant) => ({
    ...entrant,
    sizes: [ours, floor].includes(entrant) ? [20, 200, 2000] : undefined,
    sample: (setting) => timeStep(entrant, 'whole', setting),
  })),
  targets: [
    { ...versusPeers, measure: 'time', atMost: 0.5 },
    { ...versusPeers, measure: 'megabytes', atMost: 1 },
    { ...versusPeers, of: shipped.name, measure: 'time', atMost: 0.5 },
  ],
} satisfies Scenario;
