import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { bundle, root } from '../../bin/bundle.js';
import { setting } from '../../src/config.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Demo } from './demos.ts';

/** Settings that lead to the presenter's own data, or tell of their life. */
const personal = /^AGENT_(DB|WORKSPACE|BRIEFING_\w+)$/;

/**
 * Gives a function that runs the lesson's solution on the presenter's model.
 * Its runs share a new data folder, which goes when this process ends.
 */
export function openStage(lesson: Lesson): (demo: Demo) => Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'agentlings-present-'));
  const stop = new AbortController();

  process.on('exit', () => {
    stop.abort();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });

  const env: NodeJS.ProcessEnv = { ...process.env, AGENT_HOME: home };
  for (const name of Object.keys(env)) {
    if (personal.test(name)) delete env[name];
  }

  const cache = setting('AGENT_CACHE');
  if (cache) env.AGENT_CACHE = resolve(cache);

  return async ({ args: [app = 'chat', ...args], input }) => {
    const mask = await bundle(join(root, 'course/present/maskOutput.ts'));
    const launcher = join(root, 'bin', 'agentlings.js');

    const isChosen = args.some((arg) => /^--(solution|reference)/.test(arg));
    const whose = isChosen ? [] : ['--solution', lesson.id];

    // It starts in the new folder, so that no .env brings those settings back.
    const child = spawn(
      process.execPath,
      ['--import', mask, launcher, app, ...whose, ...withTapePaths(args)],
      {
        cwd: home,
        env,
        stdio: [input === undefined ? 'inherit' : 'pipe', 'inherit', 'inherit'],
        signal: stop.signal,
      },
    );
    child.stdin?.on('error', () => undefined).end(input);

    await once(child, 'close');
  };
}

/** A recording lies where the presenter is, and must outlast the new folder. */
function withTapePaths(args: string[]): string[] {
  return args.map((arg, at) => {
    const [, option = '', file = arg] = /^(--\w+=)(.+)/.exec(arg) ?? [];
    const isTape = /^--(record|replay)=?$/.test(option || (args[at - 1] ?? ''));

    return isTape && !file.startsWith('--') ? option + resolve(file) : arg;
  });
}
