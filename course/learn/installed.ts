import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../bin/bundle.js';
import { remark } from '../../src/apps/command.ts';
import { readText } from '../../src/text/file.ts';
import { apps } from '../launch/apps.ts';
import { projectFiles } from '../workspace/project.ts';

/**
 * The lessons say `npm start`. Without a checkout, this gives the current
 * folder the scripts that make them work as written. It overwrites nothing.
 */
export function setUpFolder(): void {
  const scripts = Object.fromEntries(
    ['learn', ...Object.keys(apps)].map((name) => [
      name === 'chat' ? 'start' : name,
      `agentlings ${name}`,
    ]),
  );

  const files = {
    'package.json': `${JSON.stringify({ private: true, scripts }, null, 2)}\n`,
    '.env.example': readFileSync(join(root, '.env.example')),
    '.gitignore': projectFiles['.gitignore'] ?? '',
  };
  for (const [file, contents] of Object.entries(files)) {
    if (!existsSync(file)) writeFileSync(file, contents);
  }

  if (!readText('package.json')?.includes('agentlings chat')) {
    remark(
      'Where the course says `npm start --`, type `agentlings chat`. For ' +
        '`npm run NAME --`, type `agentlings NAME`.',
    );
  }
}
