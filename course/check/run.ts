import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildChecks, type Job } from './build.ts';
import { describeBuildError } from './buildError.ts';
import { type Checker, startChecker } from './checker.ts';
import type { Verdict } from './verdict.ts';

/** Runs lessons' checks on some code, in a process that can be killed. */
export async function runChecks(job: Job, spare?: Checker): Promise<Verdict> {
  const checker = spare ?? (await startChecker());

  try {
    // Stacks name files by their real paths.
    return await runOn(checker, { ...job, folder: realpathSync(job.folder) });
  } finally {
    const stopped = checker.stop();
    if (!spare) await stopped;
  }
}

async function runOn(checker: Checker, job: Job): Promise<Verdict> {
  const { folder } = job;
  const file = join(checker.scratch, 'checks.mjs');

  let borrows: string[];

  try {
    borrows = await buildChecks(job, file);
  } catch (error) {
    const failure = describeBuildError(error, folder);

    return { checks: [], passed: 0, failure: { kind: 'build', ...failure } };
  }

  const verdict = await checker.run({
    bundle: pathToFileURL(file).href,
    folder,
    borrows,
  });

  const failed = verdict.checks[verdict.passed];
  if (verdict.failure && failed) {
    verdict.failure.place ??= findPlace(job, failed.where);
  }
  return verdict;
}

/** Turns `llm.ts runLLM` into `llm.ts:5`. */
function findPlace({ folder, overlay }: Job, where: string): string {
  const [file = '', name] = where.split(' ');
  const path = join(folder, file);
  const text =
    overlay?.get(file) ?? (existsSync(path) ? readFileSync(path, 'utf8') : '');

  const definition = new RegExp(`(function\\*?|const) ${name}\\b`);
  const index = text.split('\n').findIndex((line) => definition.test(line));

  return index < 0 ? file : `${file}:${index + 1}`;
}
