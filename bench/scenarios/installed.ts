import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { join } from 'node:path';
import { floor, peerNames, peers } from '../agents/lineup.ts';
import { benchRoot, projectRoot } from '../harness/node.ts';
import type { Scenario, Setting } from '../harness/scenario.ts';
import { timeCommand } from './start.ts';

const folder = join(benchRoot, 'node_modules', '.cache', 'installed');
const bin = join(folder, 'node_modules', 'agentlings', 'bin', 'agentlings.js');
const plain = join(benchRoot, '.plain');

function npm(...args: string[]): string {
  const command = [process.env.npm_execpath ?? '', '--silent', ...args];

  return execFileSync(process.execPath, command, { cwd: folder }).toString();
}

// Ours is packed and installed as a user would.
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder, { recursive: true });
npm('install', '--prefix', '.', `./${npm('pack', projectRoot).trim()}`);

// The others become plain JavaScript, so they pay nothing for TypeScript.
fs.mkdirSync(plain, { recursive: true });
for (const name of [
  'once',
  'task',
  ...[floor, ...peers].map((it) => it.file),
]) {
  const source = fs.readFileSync(
    join(benchRoot, 'agents', `${name}.ts`),
    'utf8',
  );
  const code = stripTypeScriptTypes(source).replace(/\.ts(['`])/g, '.js$1');

  fs.writeFileSync(join(plain, `${name}.js`), code);
}

const ours = '`agentlings chat`';
const [vercel = '', ...others] = peerNames;
const target = { measure: 'time', of: ours, size: 2 } as const;

export default {
  title:
    'The installed command against plain JavaScript, from start to exit, for ' +
    'one tool round trip.',
  unit: 'ms',
  sizeUnit: 'steps',
  sizes: [2],
  rounds: 7,
  warmUp: true,
  contenders: [
    {
      name: ours,
      sample: (setting) => {
        const env = { ...setting.env, AGENT_CACHE: join(folder, 'cache') };
        return timeCommand([bin, 'chat'], { ...setting, env });
      },
    },
    ...[...peers, floor].map((entrant) => ({
      ...entrant,
      sample: (setting: Setting) =>
        timeCommand([join(plain, 'once.js'), entrant.file], setting),
    })),
  ],
  targets: [
    { ...target, against: [vercel], atMost: 0.75, duelRounds: 151 },
    { ...target, against: others, atMost: 0.5, duelRounds: 41 },
  ],
} satisfies Scenario;
