import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as esbuild from 'esbuild';
import { root, stampOf } from './bundle.js';

/** @satisfies {esbuild.BuildOptions} */
export const buildOptions = {
  absWorkingDir: root,
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: `node${process.versions.node}`,
  // Find packages as Node does, and in the course's install from anywhere.
  conditions: [],
  nodePaths: createRequire(import.meta.url).resolve.paths('zod') ?? [],
  outExtension: { '.js': '.mjs' },
  sourcesContent: false,
  tsconfigRaw: {},
  logLevel: 'silent',
};

/**
 * Leaves every package outside the bundle except those named. They are
 * imported by their full path, since the bundle lies somewhere else.
 * @param {string[]} packages
 * @returns {esbuild.Plugin}
 */
export function bundleOnly(packages) {
  return {
    name: 'packages',
    setup(build) {
      build.onResolve({ filter: /^(@|[a-z][^:]*$)/ }, async (request) => {
        const { path, kind, importer, resolveDir, pluginData } = request;
        const isInside = packages.some((name) =>
          `${path}/`.startsWith(`${name}/`),
        );
        if (isInside || pluginData || !importer || isLibrary(importer)) return;

        const found = await build.resolve(path, {
          kind,
          resolveDir,
          pluginData: true,
        });
        if (found.errors.length > 0 || found.external) return;

        return { path: pathToFileURL(found.path).href, external: true };
      });
    },
  };
}

/**
 * Bundles a program into `folder`. Several processes may do so at once, so
 * files are named by their content, and each appears whole.
 * @param {string} entry
 * @param {string[]} packages
 * @param {string} folder
 * @returns {Promise<import('./bundle.js').Build>}
 */
export async function rebuild(entry, packages, folder) {
  /** @type {Record<string, string>} */
  const stamps = {};
  for (const name of ['bin/build.js', 'node_modules/.package-lock.json']) {
    stamps[join(root, name)] = stampOf(join(root, name));
  }

  fs.mkdirSync(folder, { recursive: true });

  const { outputFiles } = await esbuild.build({
    ...buildOptions,
    entryPoints: [entry],
    entryNames: 'main-[hash]',
    chunkNames: 'part-[hash]',
    // Source maps lead to the code from here, so there must be no link in it.
    outdir: fs.realpathSync(folder),
    splitting: true,
    minifyWhitespace: true,
    // As literals, Unicode patterns are compiled even if they are never used.
    supported: {
      'regexp-set-notation': false,
      'regexp-unicode-property-escapes': false,
    },
    sourcemap: 'linked',
    write: false,
    // CommonJS packages `require` Node's modules, and an ES module cannot.
    banner: {
      js: `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(process.execPath);`,
    },
    plugins: [
      bundleOnly(packages),
      leanTelemetry,
      lateWidths,
      ownFiles(stamps),
    ],
  });

  for (const file of outputFiles) writeWhole(file.path, file.contents);

  const names = outputFiles.map((file) => basename(file.path));
  const output = names.find((name) => /^main-.*mjs$/.test(name)) ?? '';
  writeWhole(join(folder, 'build.json'), JSON.stringify({ output, stamps }));
  removeOldFiles(folder);

  return { output, stamps };
}

/**
 * OpenTelemetry gives Node its CommonJS build, of which nothing can be left
 * out. Most of the ES module build beside it is never used, and is dropped.
 * @type {esbuild.Plugin}
 */
const leanTelemetry = {
  name: 'lean-telemetry',
  setup(build) {
    build.onResolve({ filter: /^@opentelemetry\// }, async (request) => {
      const { path, kind, resolveDir, pluginData } = request;
      if (pluginData) return;

      const found = await build.resolve(path, {
        kind,
        resolveDir,
        pluginData: true,
      });
      const lean = found.path.replace(/([/\\]build[/\\])src/, '$1esm');

      return fs.existsSync(lean)
        ? { path: lean, sideEffects: false }
        : undefined;
    });
  },
};

/**
 * ora measures text with string-width, which takes a tenth of a start to build
 * its Unicode tables. A `require` puts that off until a spinner is drawn.
 * @type {esbuild.Plugin}
 */
const lateWidths = {
  name: 'late-widths',
  setup(build) {
    const namespace = 'late';
    const contents = `export default (...args) => require('string-width').default(...args);`;

    build.onResolve(
      { filter: /^string-width$/, namespace: 'file' },
      (from) => ({
        path: from.resolveDir,
        namespace,
      }),
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents,
      resolveDir: path,
    }));
  },
};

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

        /** @type {Record<string, string>} */
        const meta = {
          url: pathToFileURL(path).href,
          dirname: dirname(path),
          filename: path,
        };
        const contents = fs
          .readFileSync(path, 'utf8')
          .replace(/import\.meta\.(url|dirname|filename)/g, (_, key) =>
            JSON.stringify(meta[key]),
          );

        return { contents, loader: 'ts' };
      });
    },
  };
}

/** @type {(path: string) => boolean} */
function isLibrary(path) {
  return relative(root, resolve(path)).includes('node_modules');
}

/** @type {(path: string, contents: string | Uint8Array) => void} */
function writeWhole(path, contents) {
  const draft = `${path}.${randomUUID()}`;

  fs.writeFileSync(draft, contents);
  fs.renameSync(draft, path);
}

/**
 * Waits an hour, since a program that is running may still load a part.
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
