import { runNode } from '../harness/node.ts';
import type { Contender, Scenario, Setting } from '../harness/scenario.ts';

/** `says` must be in what it prints. `first` is run beforehand, untimed. */
function command(line: string, says: string, first?: string): Contender {
  async function run(
    words: string,
    setting: Setting,
  ): ReturnType<typeof runNode> {
    const env = { ...setting.env, AGENT_MODEL: 'practice' };

    return runNode(['bin/agentlings.js', ...words.split(' ')], {
      ...setting,
      env,
    });
  }

  return {
    name: `\`${line}\``,
    async sample(setting) {
      if (first) await run(first, setting);

      const sample = await run(line, setting);
      if (!sample.stdout.includes(says)) throw new Error(sample.stdout);

      return sample;
    },
  };
}

export default {
  title: 'The other commands, from start to exit, on the practice model.',
  unit: 'ms',
  sizeUnit: 'runs',
  sizes: [1],
  rounds: 3,
  warmUp: true,
  contenders: [
    command('chat Weather in Oslo', 'Norway'),
    command('trace', 'assistant', 'chat Hello'),
    command('workflow run activities {"city":"Bergen"} --json', '"done"'),
    command('eval', 'practice'),
    command('mcp --help', 'mcp'),
    command('telegram --help', 'telegram'),
    command('serve --help', 'serve'),
    command('worker --help', 'worker'),
    command('learn list', 'Your first call'),
    command('learn check', 'passes', 'learn take'),
    command('learn goto 27', 'Lesson 27'),
    command('learn doctor', 'All is well'),
  ],
  targets: [],
} satisfies Scenario;
