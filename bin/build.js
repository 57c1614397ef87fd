import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root, stampOf } from './bundle.js';
import {
  bundleOnly,
  defineRequire,
  isLibrary,
  requireNode,
  requireOurPackages,
} from './outside.js';
import { standsAlone, writeWhole } from './run.js';
import { trims } from './trims.js';

/** @import * as esbuild from 'esbuild' */

const require = createRequire(import.meta.url);

/** @satisfies {esbuild.BuildOptions} */
export const buildOptions = {
  absWorkingDir: root,
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: `node${process.versions.node}`,
  // Find packages as Node does, and in the course's install from anywhere.
  conditions: [],
  nodePaths: require.resolve.paths('zod') ?? [],
  outExtension: { '.js': '.mjs' },
  sourcesContent: false,
  tsconfigRaw: {},
  logLevel: 'silent',
};

/**
 * Bundles a program into `folder`. Several processes may do so at once, so
 * files are named by their content.
 * @param {string} entry
 * @param {string[]} packages
 * @param {string} folder
 * @returns {Promise<import('./bundle.js').Build>}
 */
export async function rebuild(entry, packages, folder) {
  /** @type {Record<string, string>} */
  const stamps = {};
  const builders = ['build', 'outside', 'trims'].map((it) => `bin/${it}.js`);

  const installs = ['node_modules', '..'].map(
    (it) => `${it}/.package-lock.json`,
  );

  for (const name of [...builders, ...installs]) {
    stamps[join(root, name)] = stampOf(join(root, name));
  }

  fs.mkdirSync(folder, { recursive: true });

  /** @type {typeof esbuild} */
  const { build } = require('esbuild');

  const { outputFiles, metafile } = await build({
    ...buildOptions,
    stdin: { contents: `import ${JSON.stringify(entry)}`, resolveDir: root },
    // Source maps lead to the code from here, so there must be no link in it.
    outfile: join(fs.realpathSync(folder), 'main.mjs'),
    minifyWhitespace: true,
    // As literals, Unicode patterns are compiled even if they are never used.
    supported: {
      'regexp-set-notation': false,
      'regexp-unicode-property-escapes': false,
    },
    sourcemap: 'external',
    metafile: true,
    write: false,
    banner: { js: defineRequire },
    plugins: [
      requireNode,
      requireOurPackages(packages),
      bundleOnly(packages),
      ...trims,
      ownFiles(stamps),
    ],
  });

  const [map, code] = /** @type {[esbuild.OutputFile, esbuild.OutputFile]} */ (
    outputFiles
  );
  const hash = createHash('sha256').update(code.contents).update(map.contents);
  const name = `${hash.digest('hex').slice(0, 16)}.mjs`;
  const isAlone = !usesImport(code.text, metafile);
  const output = isAlone ? standsAlone + name : name;

  // A script cannot await outside a function. No line is added at the top, so
  // the map still holds.
  const text = isAlone
    ? `(async () => {'use strict';${code.text}})();`
    : code.text;

  writeWhole(join(folder, `${output}.map`), map.contents);
  writeWhole(
    join(folder, output),
    `${text}\n//# sourceMappingURL=${output}.map`,
  );
  writeWhole(join(folder, 'build.json'), JSON.stringify({ output, stamps }));
  removeOldFiles(folder);

  return { output, stamps };
}

/**
 * If a string makes this true by mistake, the program only starts later.
 * @type {(code: string, metafile: esbuild.Metafile) => boolean}
 */
function usesImport(code, { outputs }) {
  const imports = Object.values(outputs).flatMap((output) => output.imports);

  return (
    imports.some(({ kind }) => kind !== 'require-call') ||
    /(?<!['"`])\bimport[(.]/.test(code)
  );
}

/**
 * Notes each of the program's own files as it is read, and keeps
 * `import.meta` pointing at that file rather than at the bundle.
 * @param {Record<string, string>} stamps
 * @returns {esbuild.Plugin}
 */
function ownFiles(stamps) {
  return {
    name: 'own-files',
    setup(build) {
      build.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
        if (isLibrary(path)) return;

        stamps[path] = stampOf(path);
        if (!/\.m?[jt]s$/.test(path)) return;

        const contents = withOwnMeta(path, fs.readFileSync(path, 'utf8'));

        return { contents, loader: 'ts' };
      });
    },
  };
}

/** @type {(path: string, source: string) => string} */
function withOwnMeta(path, source) {
  if (!source.includes('import.meta')) return source;

  /** @type {typeof import('oxc-parser')} */
  const { parseSync } = require('oxc-parser');

  // It is as long as `import.meta`, so nothing moves in the source map.
  const call = '__ownMeta()';
  let changed = source;

  for (const { start, end } of parseSync(path, source).module.importMetas) {
    changed =
      changed.slice(0, start) + call.padEnd(end - start) + changed.slice(end);
  }

  const url = pathToFileURL(path).href;
  const fields = JSON.stringify({
    url,
    dirname: dirname(path),
    filename: path,
  });

  return `${changed}
    function __ownMeta() {
      const { createRequire } = process.getBuiltinModule('node:module');
      const { pathToFileURL } = process.getBuiltinModule('node:url');
      const meta = ${fields};
      const resolve = (name) => /^[./]|:/.test(name)
        ? new URL(name, meta.url).href
        : pathToFileURL(createRequire(meta.url).resolve(name)).href;

      return { ...meta, resolve };
    }`;
}

/**
 * Waits an hour, since a program that is running may still read its map.
 * @type {(folder: string) => void}
 */
function removeOldFiles(folder) {
  for (const name of fs.readdirSync(folder)) {
    const file = fs.statSync(join(folder, name), { throwIfNoEntry: false });

    if (file && Date.now() - file.mtimeMs > 3_600_000) {
      fs.rmSync(join(folder, name), { force: true });
    }
  }
}
