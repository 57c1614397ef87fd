import {
  floor,
  ours,
  peerNames,
  peers,
  shipped,
  timeTurn,
} from '../agents/lineup.ts';
import type { Scenario } from '../harness/scenario.ts';

export default {
  title: 'One long answer, passed to the caller a delta at a time.',
  unit: 'ms',
  sizeUnit: 'deltas',
  sizes: [20_000],
  rounds: 5,
  // The mock builds each long stream on its first request.
  warmUp: true,
  contenders: [ours, shipped, floor, ...peers].map((entrant) => ({
    ...entrant,
    sizes: entrant === ours ? [2000, 20_000, 200_000] : undefined,
    sample: (setting) =>
      timeTurn(entrant, { steps: 1, words: setting.size }, 'streamed', setting),
  })),
  targets: [ours, shipped].map(({ name }) => ({
    measure: 'time',
    of: name,
    size: 20_000,
    against: peerNames,
    atMost: 0.33,
  })),
} satisfies Scenario;
