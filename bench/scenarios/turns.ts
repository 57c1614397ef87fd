import {
  floor,
  ours,
  peerNames,
  peers,
  shipped,
  timeTurn,
  untraced,
} from '../agents/lineup.ts';
import type { Scenario } from '../harness/scenario.ts';

const size = 200;
const lineup = [floor, ours, untraced, shipped, ...peers];
const target = {
  measure: 'time',
  size,
  against: peerNames,
  atMost: 0.5,
} as const;

export default {
  title: 'Everyday turns: one tool call, then a streamed answer of 100 words.',
  unit: 'ms per turn',
  sizeUnit: 'turns',
  sizes: [size],
  rounds: 5,
  contenders: lineup.map((entrant) => ({
    ...entrant,
    sample: (setting) =>
      timeTurn(
        entrant,
        { steps: 2, words: 100, turns: size },
        'streamed',
        setting,
      ),
  })),
  targets: [
    { ...target, of: ours.name },
    { ...target, of: shipped.name, duelRounds: 61 },
    { ...target, of: untraced.name, duelRounds: 15 },
  ],
} satisfies Scenario;
