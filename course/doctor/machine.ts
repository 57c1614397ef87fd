import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../bin/bundle.js';
import { packagesFolder } from '../workspace/project.ts';
import { type Finding, ok, problem } from './finding.ts';

/** The launcher has already refused a Node that is too old. */
export function examineNode(): Finding[] {
  return [
    ok(`${process.versions.node} on ${process.platform} ${process.arch}`),
  ];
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

  // It holds a program that is built for one kind of machine.
  if (!(await import('oxc-parser').catch(() => undefined))) {
    return [
      problem(
        'oxc-parser does not load on this machine.',
        'Delete node_modules and run `npm install` here. Windows and WSL ' +
          'cannot share one install.',
      ),
    ];
  }
  return [ok(`all ${names.length} packages are there`)];
}
