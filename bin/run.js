// Runs a bundle. Node compiles each function when it is first called, and its
// own cache keeps none of that work. The cache of a script does.

const { randomUUID } = process.getBuiltinModule('node:crypto');
const fs = process.getBuiltinModule('node:fs');
const { SourceMap } = process.getBuiltinModule('node:module');
const { dirname, resolve } = process.getBuiltinModule('node:path');
const { fileURLToPath } = process.getBuiltinModule('node:url');
const { Script } = process.getBuiltinModule('node:vm');

/** Starts the name of a bundle that has no `import` in it. */
export const standsAlone = 'alone-';

/**
 * @param {string} url As `bundle` gives it.
 * @returns {Promise<unknown>} Its exports, if it is a module.
 */
export function run(url) {
  pointStacksAtSource(url);

  return runUnmapped(url);
}

/** @type {(() => void)[]} */
const unsaved = [];

/** This is done at exit. A process that will be killed must do it sooner. */
export function saveCompiledCode() {
  try {
    for (const save of unsaved.splice(0)) save();
  } catch {
    // The next start is slower, and that is all.
  }
}

/**
 * For a bundle whose lines in a stack matter to nobody.
 * @type {(url: string) => Promise<unknown>}
 */
export async function runUnmapped(url) {
  if (!url.split('/').at(-1)?.startsWith(standsAlone)) return import(url);

  const path = fileURLToPath(url);
  const compiled = `${path}.v8`;
  const cachedData = fs.existsSync(compiled)
    ? fs.readFileSync(compiled)
    : undefined;

  const code = fs.readFileSync(path).toString();
  const script = new Script(code, { filename: url, cachedData });

  if (!cachedData || script.cachedDataRejected) {
    unsaved.push(() => writeWhole(compiled, script.createCachedData()));
    process.once('exit', saveCompiledCode);
  }

  await script.runInThisContext();
}

/**
 * Node's own source maps are read at every start. This waits for an error.
 * @type {(url: string) => void}
 */
function pointStacksAtSource(url) {
  const path = fileURLToPath(url);
  const describe = Error.prepareStackTrace;

  /** @type {import('node:module').SourceMap | undefined} */
  let map;

  /** @type {(place: string, line: string, column: string) => string} */
  function toSource(place, line, column) {
    if (!map && !fs.existsSync(`${path}.map`)) return url + place;
    map ??= new SourceMap(JSON.parse(fs.readFileSync(`${path}.map`, 'utf8')));

    const origin = map.findOrigin(Number(line), Number(column));
    if (!('fileName' in origin)) return url + place;

    const folder = fs.realpathSync(dirname(path));

    // A file on another drive has no relative path, and is named by its URL.
    const file = origin.fileName.startsWith('file:')
      ? fileURLToPath(origin.fileName)
      : resolve(folder, decodeURIComponent(origin.fileName));
    return `${file}:${origin.lineNumber}:${origin.columnNumber}`;
  }

  Error.prepareStackTrace = (error, frames) =>
    String(describe(error, withoutLauncher(frames)))
      .split(url)
      .map((part, at) => (at ? part.replace(/^:(\d+):(\d+)/, toSource) : part))
      .join('');
}

/**
 * Leaves out the calls that started the script, from its own last line down.
 * @type {(frames: NodeJS.CallSite[]) => NodeJS.CallSite[]}
 */
function withoutLauncher(frames) {
  const files = frames.map((frame) => frame.getFileName());
  const at = files.indexOf(import.meta.url);
  if (at === -1) return frames;

  return frames.slice(
    0,
    files[at - 1] === 'node:vm' ? Math.max(1, at - 2) : at || undefined,
  );
}

/**
 * Writes a file so that a crash, or another process, finds the old contents or
 * the new, and never half.
 * @type {(path: string, contents: string | Uint8Array) => void}
 */
export function writeWhole(path, contents) {
  const draft = resolve(dirname(path), `.${randomUUID()}.tmp`);

  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(draft, contents);
  fs.renameSync(draft, path);
}
