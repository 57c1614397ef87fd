import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The files that make a folder of TypeScript into a project. */
export const projectFiles: Record<string, string> = {
  'package.json': json({ private: true, type: 'module' }),

  'tsconfig.json': json({
    compilerOptions: {
      target: 'ESNext',
      module: 'NodeNext',
      lib: ['ESNext'],
      types: ['node'],
      strict: true,
      allowImportingTsExtensions: true,
      skipLibCheck: true,
      noEmit: true,
    },
    // That code runs in a browser, and has a tsconfig.json of its own.
    exclude: ['**/playground/page'],
  }),

  '.gitignore': [
    'node_modules',
    '.agentlings/saved/',
    '',
    '# Keys and private conversations',
    '.env',
    'mcp.json',
    'db.json',
    '.db.json.tmp',
    '*.locks/',
    '*.sqlite',
    '*.sqlite-*',
    '/notes/',
    '',
  ].join('\n'),
};

/** The folder that holds the course's packages. */
export const packagesFolder = dirname(
  dirname(createRequire(import.meta.url).resolve('zod/package.json')),
);

/** Lets an editor find the packages from a workspace outside the checkout. */
export function linkPackages(folder: string): void {
  const lookIn = createRequire(join(folder, 'x')).resolve.paths('zod') ?? [];
  if (lookIn.includes(packagesFolder)) return;

  const link = join(folder, 'node_modules');
  if (fs.existsSync(link)) return;

  // What is there, if anything, is a link to a checkout that has moved.
  fs.rmSync(link, { force: true });
  fs.symlinkSync(packagesFolder, link, 'junction');
}
