import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { chalk } from '../../src/text/colour.ts';
import { plainText } from '../../src/text/plain.ts';
import { packagesFolder } from '../workspace/project.ts';
import { shortPath } from './report.ts';

/** A workspace's type errors, a line each, as `file:line message`. */
export function findTypeErrors(
  folder: string,
  signal?: AbortSignal,
): Promise<string[]> {
  const tsc = join(packagesFolder, 'typescript', 'bin', 'tsc');

  // With its notes from last time, tsc rechecks only what changed.
  const notes = join('.agentlings', 'saved', 'tsbuildinfo');
  const args = [tsc, '--pretty', 'false', '-i', '--tsBuildInfoFile', notes];

  return new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: folder, signal }, (_, output) => {
      const errors = output.matchAll(
        /^(?:(.+?)\((\d+),\d+\): )?error TS\d+: (.*)/gm,
      );

      resolve(
        [...errors].map(([, file, line, message]) =>
          file ? `${shortPath(folder, file)}:${line} ${message}` : `${message}`,
        ),
      );
    });
  });
}

/** Empty if there are none. */
export function formatTypeErrors(errors: string[] = []): string {
  const lines = errors.slice(0, 10).map((error) => `  ${plainText(error)}`);
  if (errors.length > 10) lines.push(`  and ${errors.length - 10} more`);

  return errors.length
    ? [chalk.yellow('Type errors'), ...lines].join('\n')
    : '';
}
