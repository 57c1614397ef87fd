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

// The closest race is run back to back, so that both meet the same machine.
const rival = peers.filter(({ file }) => file === 'openai-agents');
const others = peers.filter((peer) => !rival.includes(peer));
const lineup = [floor, ours, untraced, shipped, ...rival, ...others];

export default {
  title: 'Everyday turns: one tool call, then a streamed answer of 100 words.',
  unit: 'ms per turn',
  sizeUnit: 'turns',
  sizes: [size],
  rounds: 19,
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
  targets: [ours, shipped, untraced].map(({ name }) => ({
    measure: 'time',
    of: name,
    size,
    against: peerNames,
    atMost: 0.5,
  })),
} satisfies Scenario;
