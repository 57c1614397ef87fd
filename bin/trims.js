// Work that libraries do at every start, and that most runs have no use for.
// If a library changes so that one of these no longer fits, it is only slower.
import { existsSync, readFileSync } from 'node:fs';

/** @import * as esbuild from 'esbuild' */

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

      return existsSync(lean) ? { path: lean, sideEffects: false } : undefined;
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
 * The SDK asks whether headers are a `Headers`, to write its log. The mere
 * mention of that class makes Node load the whole of `fetch`.
 * @type {esbuild.Plugin}
 */
const noFetch = {
  name: 'no-fetch',
  setup(build) {
    build.onLoad({ filter: /openai.internal.utils.log\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        'details.headers instanceof Headers',
        "details.headers[Symbol.toStringTag] === 'Headers'",
      ),
    }));
  },
};

export const trims = [leanTelemetry, lateWidths, noFetch];
