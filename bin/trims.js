// Work that libraries do at every start, and that most runs have no use for.
// If a library changes so that one of these no longer fits, it is only slower.
import { readFileSync } from 'node:fs';

/** @import * as esbuild from 'esbuild' */

/**
 * Puts a stand-in in a package's place, which `require`s it on first use. Only
 * a file that imports it as `usage` has it gets the stand-in.
 * @type {(name: string, usage: RegExp, contents: string) => esbuild.Plugin}
 */
function late(name, usage, contents) {
  const filter = new RegExp(`^${name}$`);

  return {
    name: `late-${name}`,
    setup(build) {
      build.onResolve({ filter, namespace: 'file' }, (from) =>
        usage.test(readFileSync(from.importer, 'utf8'))
          ? { path: from.resolveDir, namespace: name }
          : undefined,
      );
      build.onLoad({ filter: /./, namespace: name }, ({ path }) => ({
        contents,
        resolveDir: path,
      }));
    },
  };
}

// Both are slow to build their Unicode tables, and neither is used in a pipe.
const lateWidths = late(
  'string-width',
  /import \w+ from 'string-width'/,
  `export default (...args) => require('string-width').default(...args);`,
);
const lateMarkdown = late(
  'marked',
  /import \{ lexer(, type \w+)* \} from 'marked'/,
  `export const lexer = (...args) => require('marked').lexer(...args);`,
);

export const trims = [lateWidths, lateMarkdown];
