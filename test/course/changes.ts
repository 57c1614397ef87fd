import { posix } from 'node:path';

const importPath = /(?:from|import\(?)\s*'(\.[^']+|#agent\/[^']+)'/g;

/** The workspace files that a text imports. `file` is where it lies. */
export function importsOf(file, text) {
  return [...text.matchAll(importPath)].map(([, path]) =>
    path.startsWith('#')
      ? path.slice('#agent/'.length)
      : posix.join(posix.dirname(file), path),
  );
}

/**
 * The files that are new or differ from `before`, and all that import those.
 * What was proved of any other file a lesson ago is still true.
 */
export function touchedFiles(files, before) {
  const touched = new Set(
    [...files.keys()].filter((file) => files.get(file) !== before.get(file)),
  );
  const imports = [...files].map(([file, text]) => [
    file,
    importsOf(file, text),
  ]);

  // A set's loop also visits what is added along the way.
  for (const changed of touched) {
    for (const [file, used] of imports)
      if (used.includes(changed)) touched.add(file);
  }
  return touched;
}
