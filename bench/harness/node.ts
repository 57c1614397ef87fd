import { execFile } from 'node:child_process';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Sample, Setting } from './scenario.ts';

export const benchRoot = join(import.meta.dirname, '..');
export const projectRoot = join(benchRoot, '..');

const preload = join(import.meta.dirname, 'peak.cjs');

/**
 * Runs Node in the project's root. `time` is the milliseconds from start to
 * exit, and `megabytes` adds up the peak of each Node process on the way.
 */
export async function runNode(
  args: string[],
  { env, folder }: Setting,
): Promise<Required<Sample> & { stdout: string }> {
  const peaks = join(folder, 'peaks.txt');

  const started = performance.now();
  const running = promisify(execFile)(process.execPath, args, {
    cwd: projectRoot,
    timeout: 300_000,
    env: {
      ...env,
      BENCH_PEAKS: peaks,
      NODE_OPTIONS: `--require ${JSON.stringify(preload)}`,
    },
  });
  running.child.stdin?.end();
  const { stdout } = await running;
  const time = performance.now() - started;

  const lines = (await readFile(peaks, 'utf8')).trim().split('\n');
  const kilobytes = lines.reduce((sum, line) => sum + Number(line), 0);
  await rm(peaks);

  return { time, megabytes: kilobytes / 1024, stdout };
}

/** Runs a script that times itself, and prints the figure as its last line. */
export async function runTimed(
  args: string[],
  setting: Setting,
): Promise<Required<Sample>> {
  const { stdout, megabytes } = await runNode(args, setting);

  const time = Number(stdout.trim().split('\n').at(-1));
  if (!(time > 0)) throw new Error(`${args[0]} printed no time:\n${stdout}`);

  return { time, megabytes };
}
