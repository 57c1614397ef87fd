import type { Plugin, ResolveResult } from 'esbuild';
import { root } from '../../bin/bundle.js';
import { libraries, standInFor } from './libraries.ts';

const filter = new RegExp(`^(${Object.keys(libraries).join('|')})($|/)`);
const kind = 'import-statement';

/**
 * Points imports at the checking process's libraries, and notes which in
 * `borrows`. It fails the build if the code wants another copy or another part
 * of one: `instanceof` would not hold between the two.
 */
export function borrowLibraries(borrows: Set<string>): Plugin {
  return {
    name: 'borrow-libraries',
    setup(build): void {
      const found = new Map<string, Promise<ResolveResult>>();

      async function find(name: string, resolveDir: string): Promise<string> {
        const key = `${name} ${resolveDir}`;
        const result =
          found.get(key) ??
          build.resolve(name, { kind, resolveDir, pluginData: true });

        found.set(key, result);
        return (await result).path;
      }

      build.onResolve({ filter }, async (request) => {
        const { path, resolveDir, pluginData } = request;
        if (pluginData) return undefined;

        const isLent =
          path in libraries &&
          request.kind !== 'require-call' &&
          (await find(path, resolveDir)) === (await find(path, root));
        if (!isLent) throw new Error(`${path} cannot be borrowed.`);

        borrows.add(path);
        return { path: standInFor(path), external: true };
      });
    },
  };
}
