import { runTimed } from '../harness/node.ts';
import type { Sample, Scenario, Setting } from '../harness/scenario.ts';

const sizes = [4, 40];

function run(contender: string, setting: Setting): Promise<Sample> {
  const args = ['bench/browser/errand.ts', contender, `${setting.size}`];

  return runTimed(args, setting);
}

export default {
  title:
    'Starting a browser and filling a basket, from the cache and by script.',
  unit: 'ms',
  sizeUnit: 'clicks',
  sizes,
  rounds: 5,
  contenders: [
    {
      name: 'Agentlings, cached',
      async sample(setting) {
        await run('first', setting);
        return run('cached', setting);
      },
    },
    { name: 'Plain Playwright', sample: (setting) => run('plain', setting) },
  ],
  targets: sizes.map((size) => ({
    measure: 'time',
    of: 'Agentlings, cached',
    size,
    against: ['Plain Playwright'],
    atMost: 1.25,
  })),
} satisfies Scenario;
