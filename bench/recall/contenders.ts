import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { benchRoot, runTimed } from '../harness/node.ts';
import type { Contender, Scenario, Setting } from '../harness/scenario.ts';
import { startServer } from './server.ts';

const script = join(import.meta.dirname, 'timed.ts');
const sizes = [10_000, 100_000];
const baseURL = await startServer();

// Mastra is slow to index a history, and takes 80 KB a message. So its history
// is kept here from run to run, and `npm ci` clears it. Ours is made afresh.
const cache = join(benchRoot, 'node_modules', '.cache', 'recall');
rmSync(join(cache, 'agentlings'), { recursive: true, force: true });

/** The setting, pointed at a database that holds the history. */
async function seeded(file: string, setting: Setting): Promise<Setting> {
  const folder = join(cache, file, String(setting.size));
  const env = {
    ...setting.env,
    OPENAI_BASE_URL: baseURL,
    AGENT_DB: join(folder, 'agent.sqlite'),
  };

  if (!existsSync(join(folder, 'ready'))) {
    console.error(`Storing ${setting.size} messages in ${folder}`);
    mkdirSync(folder, { recursive: true });

    const args = [script, file, String(setting.size), 'seed'];
    await promisify(execFile)(process.execPath, args, { env });
    writeFileSync(join(folder, 'ready'), '');
  }
  return { ...setting, env };
}

export function recallScenario(title: string, mode: string): Scenario {
  const sampler =
    (file: string): Contender['sample'] =>
    async (setting) =>
      runTimed(
        [script, file, String(setting.size), mode],
        await seeded(file, setting),
      );

  return {
    title,
    unit: 'ms per turn',
    sizeUnit: 'messages',
    sizes,
    rounds: 5,
    warmUp: true,
    contenders: [
      { name: 'Agentlings', sample: sampler('agentlings') },
      {
        name: 'Mastra',
        package: '@mastra/memory',
        sizes: [10_000],
        sample: sampler('mastra'),
      },
    ],
    targets: sizes.map((size) => ({
      measure: 'time',
      of: 'Agentlings',
      size,
      against: ['Mastra'],
      againstSize: 10_000,
      atMost: 0.5,
    })),
  };
}
