import { dirname, relative, resolve } from 'node:path';
import type { BuildFailure } from 'esbuild';
import { root } from '../../bin/bundle.js';

/** Says in plain words why the learner's code could not be loaded. */
export function describeBuildError(
  error: unknown,
  folder: string,
): { problem: string; place?: string } {
  const first = (error as Partial<BuildFailure>).errors?.[0];
  if (!first) throw error;

  const { text, location } = first;
  const own = (path: string): string =>
    relative(folder, resolve(root, path)).replaceAll('\\', '/');

  const file = location ? own(location.file) : '..';
  const place = file.startsWith('..') ? undefined : `${file}:${location?.line}`;

  const [, path] = /^Could not resolve "(.+)"/.exec(text) ?? [];
  if (path && !/^[@a-z][^:]*$/.test(path)) {
    const missing = own(resolve(root, dirname(location?.file ?? ''), path));
    const problem =
      `The file ${missing} is missing. Check the import, or if you deleted ` +
      `it, run \`npm run learn -- take ${missing}\`.`;

    return { problem, place };
  }
  if (path) return { problem: `No package "${path}" is installed.`, place };

  const [, from, name] = /export in "(.+)" for import "(.+)"/.exec(text) ?? [];
  if (from) return { problem: `${own(from)} does not export ${name}.`, place };

  const line = location?.lineText.trim().slice(0, 200) ?? '';
  return { problem: `Syntax error. ${text}\n\n    ${line}`, place };
}
