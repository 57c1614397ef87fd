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

export default {
  title: 'Everyday turns: one tool call, then a streamed answer of 100 words.',
  unit: 'ms per turn',
  sizeUnit: 'turns',
  sizes: [size],
  rounds: 19,
  contenders: [ours, shipped, untraced, floor, ...peers].map((entrant) => ({
    ...entrant,
    sample: (setting) =>
      timeTurn(
        entrant,
        { steps: 2, words: 100, turns: size },
        'streamed',
        setting,
      ),
  })),
  targets: [ours, shipped, untraced].map(({ name }) => ({
    measure: 'time',
    of: name,
    size,
    against: peerNames,
    atMost: 0.5,
  })),
} satisfies Scenario;
