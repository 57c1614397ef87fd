import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';

test('tsc refuses each step that does not fit, and accepts each that does', () => {
  const here = import.meta.dirname;
  const tsc = join(here, '../../node_modules/typescript/bin/tsc');

  const { status, stdout } = spawnSync(process.execPath, [tsc, '-p', here], {
    encoding: 'utf8',
  });

  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
