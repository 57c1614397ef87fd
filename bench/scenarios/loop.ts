import {
  type Entrant,
  floor,
  ours,
  peerNames,
  peers,
  shipped,
  timeStep,
  untraced,
} from '../agents/lineup.ts';
import type { Scenario } from '../harness/scenario.ts';

const versusPeers = { of: ours.name, size: 200, against: peerNames };

const equipped: Entrant = {
  name: "Vercel AI SDK, with the assistant's tools",
  file: 'vercel-equipped',
};

const lineup = [floor, ours, untraced, shipped, ...peers, equipped];

export default {
  title: 'A tool loop on in-memory history, with whole replies.',
  unit: 'ms per step',
  sizeUnit: 'steps',
  sizes: [20, 200],
  rounds: 7,
  contenders: lineup.map((entrant) => ({
    ...entrant,
    sizes: [ours, floor].includes(entrant) ? [20, 200, 2000] : undefined,
    sample: (setting) => timeStep(entrant, 'whole', setting),
  })),
  targets: [
    { ...versusPeers, measure: 'time', atMost: 0.5 },
    { ...versusPeers, measure: 'megabytes', atMost: 1 },
    {
      ...versusPeers,
      of: shipped.name,
      measure: 'time',
      atMost: 0.5,
      duelRounds: 101,
    },
    {
      ...versusPeers,
      of: untraced.name,
      measure: 'time',
      atMost: 0.5,
      duelRounds: 15,
    },
    {
      of: shipped.name,
      size: 200,
      against: [equipped.name],
      measure: 'time',
      atMost: 0.5,
      duelRounds: 41,
    },
  ],
} satisfies Scenario;
