// Loading the SDK and zod file by file takes most of a start. One cached
// bundle for each program loads in a fraction of that time.

export { run, saveCompiledCode, writeWhole } from './run.js';

// An `import` of one of Node's modules would also load all that it puts off.
const { createHash } = process.getBuiltinModule('node:crypto');
const { readFileSync, statSync } = process.getBuiltinModule('node:fs');
const module = process.getBuiltinModule('node:module');
const { homedir } = process.getBuiltinModule('node:os');
const { basename, dirname, join, resolve } = process.getBuiltinModule('path');
const { pathToFileURL } = process.getBuiltinModule('node:url');

export const root = dirname(import.meta.dirname);

/** Installed as a package, rather than run from a checkout. */
export const isInstalled = basename(dirname(root)) === 'node_modules';

// Known to work when bundled. Any other package is loaded from where it lies.
export const bundledPackages = [
  '@opentelemetry',
  'chalk',
  'dotenv',
  'eventsource-parser',
  'lowdb',
  'marked',
  'openai',
  'ora',
  'string-width',
  'zod',
];

/**
 * @typedef {object} Build
 * @property {string} output The bundle's entry file.
 * @property {Record<string, string>} stamps What it was built from, by path.
 */

/**
 * Gives the URL of an up-to-date bundle of a TypeScript program.
 * @param {string} entry
 * @param {string[]} packages The packages to put inside it.
 * @returns {Promise<string>}
 */
export async function bundle(entry, packages = bundledPackages) {
  const recipe = `${process.version} ${entry} ${packages}`;
  const key = createHash('sha256').update(recipe).digest('hex');
  const folder = resolve(cacheFolder(), key.slice(0, 16));

  let build = freshBuild(folder);
  if (!build) {
    const { rebuild } = await import('./build.js');
    build = await rebuild(entry, packages, folder);
  }

  return pathToFileURL(join(folder, build.output)).href;
}

/** Lets Node skip compiling what it has compiled before. */
export function keepCompiledCode() {
  module.enableCompileCache(resolve(cacheFolder(), 'v8'));
}

/** @returns {string} */
function cacheFolder() {
  // An installed package is never written to.
  const parent = isInstalled ? homedir() : join(root, 'node_modules');

  return process.env.AGENT_CACHE || join(parent, '.cache', 'agentlings');
}

/**
 * Changes whenever the file does, even if an editor keeps its date.
 * @param {string} path
 * @returns {string}
 */
export function stampOf(path) {
  const file = statSync(path, { throwIfNoEntry: false });

  return file ? `${file.ctimeMs} ${file.mtimeMs} ${file.size}` : 'missing';
}

/**
 * @param {string} folder
 * @returns {Build | undefined}
 */
function freshBuild(folder) {
  try {
    /** @type {Build} */
    const build = JSON.parse(readFileSync(join(folder, 'build.json'), 'utf8'));
    const isFresh = Object.entries(build.stamps).every(
      ([path, stamp]) => stampOf(path) === stamp,
    );

    return isFresh ? build : undefined;
  } catch {
    return undefined;
  }
}
