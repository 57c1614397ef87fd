// Loading these file by file would take most of a check's time. So they are in
// the checking process's own bundle, and it lends them to the code under test.
import { writeFileSync } from 'node:fs';

export const libraries: Record<string, () => Promise<object>> = {
  openai: () => import('openai'),
  'openai/helpers/zod': () => import('openai/helpers/zod'),
  'openai/version': () => import('openai/version'),
  zod: () => import('zod'),
  'zod/mini': () => import('zod/mini'),
  lowdb: () => import('lowdb'),
  'lowdb/node': () => import('lowdb/node'),
  marked: () => import('marked'),
  ora: () => import('ora'),
};

/** The module that stands for a library, in the checking process's folder. */
export function standInFor(library: string): string {
  return `./${library.replaceAll('/', '-')}.mjs`;
}

/** Writes a stand-in for each library, with exactly its exports. */
export async function lendLibraries(names: string[]): Promise<void> {
  for (const [name, load] of Object.entries(libraries)) {
    if (!names.includes(name)) continue;

    const library = await load();
    Reflect.set(globalThis, Symbol.for(name), library);

    const lines = Object.keys(library).map(
      (key, at) =>
        `const _${at} = all['${key}']; export { _${at} as '${key}' };`,
    );
    writeFileSync(
      standInFor(name),
      `const all = globalThis[Symbol.for('${name}')];\n${lines.join('\n')}`,
    );
  }
}
