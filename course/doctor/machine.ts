import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../bin/bundle.js';
import { packagesFolder } from '../workspace/project.ts';
import { type Finding, ok, problem } from './finding.ts';

export function examineNode(version = process.versions.node): Finding[] {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const text = `${version} on ${process.platform} ${process.arch}`;

  return major > 20 || (major === 20 && minor >= 19)
    ? [ok(text)]
    : [problem(`${text} is too old.`, 'Install Node 20.19 or newer.')];
}

export async function examineInstall(): Promise<Finding[]> {
  const { dependencies } = JSON.parse(
    readFileSync(join(root, 'package.json'), 'utf8'),
  );
  const names = Object.keys(dependencies);

  const missing = names.filter(
    (name) => !existsSync(join(packagesFolder, name)),
  );
  if (missing.length > 0) {
    return [problem(`Missing: ${missing.join(', ')}.`, 'Run `npm install`.')];
  }

  // These hold a program that is built for one kind of machine.
  for (const name of ['libsql', 'oxc-parser']) {
    if (await import(name).catch(() => undefined)) continue;

    return [
      problem(
        `${name} does not load on this machine.`,
        'Delete node_modules and run `npm install` here. Windows and WSL ' +
          'cannot share one install.',
      ),
    ];
  }
  return [ok(`all ${names.length} packages are there`)];
}
