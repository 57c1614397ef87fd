import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Entrant, floor, peers } from '../agents/lineup.ts';
import { benchRoot, runNode } from '../harness/node.ts';
import type {
  Contender,
  Sample,
  Scenario,
  Setting,
} from '../harness/scenario.ts';
import { answerWords, messageFor } from '../mock/plan.ts';

const plan = { steps: 2, words: 5 };
const tsx = fileURLToPath(import.meta.resolve('tsx/cli'));

export async function timeCommand(
  args: string[],
  setting: Setting,
): Promise<Sample> {
  const run = await runNode([...args, messageFor(plan)], setting);

  if (!run.stdout.trimEnd().endsWith(answerWords(plan.words).join(''))) {
    throw new Error(`The answer is not in the output:\n${run.stdout}`);
  }

  return run;
}

function npmStart(setting: Setting): Promise<Sample> {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Run this scenario with npm run bench.');

  return timeCommand([npm, 'start', '--'], setting);
}

function underTsx(entrant: Entrant): Contender {
  const script = join(benchRoot, 'agents', 'once.ts');

  return {
    name: `tsx, ${entrant.name}`,
    package: entrant.package,
    sample: (setting) => timeCommand([tsx, script, entrant.file], setting),
  };
}

const ours: Contender = { name: '`npm start`', sample: npmStart };
const bare = underTsx(floor);
const frameworks = peers.map(underTsx);

export default {
  title: 'A whole command, from start to exit, for one tool round trip.',
  unit: 'ms',
  sizeUnit: 'steps',
  sizes: [plan.steps],
  rounds: 5,
  warmUp: true,
  contenders: [
    ours,
    {
      name: '`npm start`, empty build cache',
      sample: (setting) => {
        const AGENT_CACHE = join(setting.folder, 'cache');
        return npmStart({ ...setting, env: { ...setting.env, AGENT_CACHE } });
      },
    },
    {
      name: '`node bin/agentlings.js chat`',
      sample: (setting) => timeCommand(['bin/agentlings.js', 'chat'], setting),
    },
    bare,
    ...frameworks,
  ],
  targets: [
    {
      measure: 'time',
      of: ours.name,
      size: plan.steps,
      against: [bare.name],
      atMost: 1,
    },
    {
      measure: 'megabytes',
      of: ours.name,
      size: plan.steps,
      against: frameworks.map(({ name }) => name),
      atMost: 1,
    },
  ],
} satisfies Scenario;
