// How a bundle reaches what is not in it. It uses `require` wherever that is
// known to work, because a bundle with no `import` can be run as a script.
import { builtinModules, createRequire, isBuiltin } from 'node:module';
import { join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isInstalled, root } from './bundle.js';

/** @import * as esbuild from 'esbuild' */

const require = createRequire(import.meta.url);
const ourPackages = Object.keys(require('../package.json').dependencies);
const builtin = new RegExp(`^(node:.*|${builtinModules.join('|')})$`);
const anyPackage = /^(@|[a-z][^:]*$)/;

export const defineRequire = `const require = process.getBuiltinModule('node:module').createRequire(process.execPath);`;

/**
 * Takes from Node's own modules only the names that the program uses. To touch
 * some of the others is to load much more.
 * @type {esbuild.Plugin}
 */
export const requireNode = {
  name: 'require-node',
  setup(build) {
    const namespace = 'node';

    build.onResolve({ filter: builtin }, ({ path, kind }) =>
      isBuiltin(path) && kind !== 'require-call'
        ? { path, namespace }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => {
      const lines = Object.keys(require(path)).map(
        (name, at) => `const _${at} = /* @__PURE__ */ (() => all['${name}'])();
          export { _${at} as '${name}' };`,
      );
      const contents = `const all = /* @__PURE__ */ require('${path}');
        export default all; ${lines.join('\n')}`;

      return { contents };
    });
  },
};

/**
 * Requires bin/bundle.js, and the course's packages but for those to `bundle`.
 * A package that the learner adds may await as it loads, and needs `import`.
 * @param {string[]} bundled
 * @returns {esbuild.Plugin}
 */
export function requireOurPackages(bundled) {
  const launcher = join(root, 'bin', 'bundle.js');

  // In quotes, or esbuild would judge the stand-in by the file's extension.
  /** @type {(file: string) => esbuild.OnResolveResult} */
  const standIn = (file) => ({
    path: JSON.stringify(file),
    namespace: 'exports',
  });

  return {
    name: 'require-ours',
    setup(build) {
      build.onResolve({ filter: /\/bin\/bundle\.js$/ }, (from) =>
        resolve(from.resolveDir, from.path) === launcher &&
        from.namespace === 'file'
          ? standIn(launcher)
          : undefined,
      );
      build.onResolve({ filter: anyPackage }, async (request) => {
        if (!isAmong(ourPackages, request.path)) return;

        const path = await findOutside(build, request, bundled);
        return path ? standIn(path) : undefined;
      });

      // Two steps: esbuild then finds the default export of either kind of
      // module, and leaves the `require` where it is first needed.
      build.onLoad({ filter: /./, namespace: 'exports' }, () => ({
        contents: `export * from '#it'; export { default } from '#it';`,
      }));
      build.onResolve({ filter: /./, namespace: 'exports' }, (from) => ({
        path: from.importer,
        namespace: 'required',
      }));
      build.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
        contents: `module.exports = require(${path});`,
      }));
      build.onResolve({ filter: /./, namespace: 'required' }, ({ path }) => ({
        path,
        external: true,
      }));
    },
  };
}

/**
 * Imports every package except those named, by its full path, since the bundle
 * lies somewhere else.
 * @param {string[]} bundled
 * @returns {esbuild.Plugin}
 */
export function bundleOnly(bundled) {
  return {
    name: 'packages',
    setup(build) {
      build.onResolve({ filter: anyPackage }, async (request) => {
        const path = await findOutside(build, request, bundled);

        return path
          ? { path: pathToFileURL(path).href, external: true }
          : undefined;
      });
    },
  };
}

/**
 * The file of a package that the program asks for, unless it is to be bundled.
 * @param {esbuild.PluginBuild} build
 * @param {esbuild.OnResolveArgs} request
 * @param {string[]} bundled
 * @returns {Promise<string | undefined>}
 */
async function findOutside(build, request, bundled) {
  const { path, kind, importer, resolveDir, pluginData } = request;
  if (isAmong(bundled, path) || pluginData) return;
  if (!importer || isLibrary(importer)) return;

  const found = await build.resolve(path, {
    kind,
    resolveDir,
    pluginData: true,
  });

  return found.errors.length > 0 || found.external ? undefined : found.path;
}

/** @type {(packages: string[], path: string) => boolean} */
function isAmong(packages, path) {
  return packages.some((name) => `${path}/`.startsWith(`${name}/`));
}

/** @type {(path: string) => boolean} */
export function isLibrary(path) {
  const way = relative(root, resolve(path)).split(sep);

  // An installed package may have its libraries beside it, and not inside.
  const isBeside = isInstalled && way[0] === '..' && way[1] !== '..';

  return isBeside || way.includes('node_modules');
}
