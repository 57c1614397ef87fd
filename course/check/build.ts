import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { buildOptions } from '../../bin/build.js';
import { bundledPackages, root } from '../../bin/bundle.js';
import {
  bundleOnly,
  defineRequire,
  requireOurPackages,
} from '../../bin/outside.js';
import type { Lesson } from '../lessons/lesson.ts';
import { borrowLibraries } from './borrow.ts';

export interface Job {
  /** The code to check: a workspace, or `src/`. */
  folder: string;
  lessons: Pick<Lesson, 'id' | 'number'>[];
  /** Text that stands in for files of the folder, which is left as it is. */
  overlay?: Map<string, string>;
}

/**
 * Joins the checks and the code under test into one file. Gives the names of
 * the libraries that it borrows from the checking process.
 */
export async function buildChecks(
  job: Job,
  outfile: string,
): Promise<string[]> {
  const borrows = new Set<string>();

  try {
    await buildWith([borrowLibraries(borrows)], job, outfile);
    return [...borrows];
  } catch {
    // Every library then comes from the disk. A real fault shows again.
    await buildWith([], job, outfile);
    return [];
  }
}

async function buildWith(
  first: Plugin[],
  job: Job,
  outfile: string,
): Promise<void> {
  const imports = job.lessons.map(
    ({ id, number }) =>
      `import { checks as c${number} } from './lessons/${id}/checks.ts';`,
  );
  const lists = job.lessons.map(
    ({ number }) => `...c${number}.map((c) => ({ ...c, lesson: ${number} }))`,
  );
  const contents = `${imports.join('\n')}\nexport const checks = [${lists}];`;

  await build({
    ...buildOptions,
    stdin: { contents, resolveDir: root },
    outfile,
    sourcemap: 'external',
    banner: { js: defineRequire },
    plugins: [
      ...first,
      codeUnderTest(job),
      // As in a real run, Postgres and the like load only if they are used.
      requireOurPackages(bundledPackages),
      bundleOnly([]),
    ],
  });
}

/** Points `#agent/…` at the job's folder, and lays the overlay on top. */
function codeUnderTest({ folder, overlay }: Job): Plugin {
  const textAt = (path: string): string | undefined =>
    overlay?.get(relative(folder, path).replaceAll('\\', '/'));
  const exists = (path: string): boolean =>
    textAt(path) !== undefined || existsSync(path);

  return {
    name: 'code-under-test',
    setup(build): void {
      build.onResolve({ filter: /^#agent\// }, (request) => {
        const path = join(folder, request.path.slice('#agent/'.length));
        if (exists(path)) return { path };

        return { errors: [{ text: `Could not resolve "${path}"` }] };
      });
      if (!overlay) return;

      build.onResolve({ filter: /^\./ }, ({ path, importer }) => {
        if (!importer.startsWith(folder)) return undefined;

        const named = resolve(dirname(importer), path);
        const found = [named.replace(/(\.[jt]s)?$/, '.ts'), named].find(exists);

        return found ? { path: found } : undefined;
      });

      build.onLoad({ filter: /./ }, ({ path }) => {
        const contents = textAt(path);
        if (contents === undefined) return undefined;

        // The file's own folder may not be on the disk.
        return { contents, loader: 'default', resolveDir: folder };
      });
    },
  };
}
