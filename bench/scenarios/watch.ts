import { runTimed } from '../harness/node.ts';
import type { Contender, Scenario } from '../harness/scenario.ts';

function watcher(name: string, kind: string): Contender {
  return {
    name,
    sample: async (setting) => {
      const args = ['bench/watch/save.ts', kind, `${setting.size}`];
      const { time } = await runTimed(args, setting);

      return { time };
    },
  };
}

const ours = watcher('`npm run learn`', 'learn');
const vitest = watcher('`vitest --watch`', 'vitest');
const sizes = [1, 8];

export default {
  title: "From saving a file to the verdict of its lesson's checks.",
  unit: 'ms',
  sizeUnit: 'lesson',
  sizes,
  rounds: 3,
  contenders: [ours, vitest],
  targets: sizes.map((size) => ({
    measure: 'time',
    of: ours.name,
    size,
    against: [vitest.name],
    atMost: 0.5,
  })),
} satisfies Scenario;
