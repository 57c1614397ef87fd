import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A new folder that goes when the test file ends. Its name has a space. */
export function tempFolder() {
  return mkdtempSync(join(process.env.TEST_SCRATCH as string, 'a folder-'));
}

export function write(folder, file, contents) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), contents);
}

export function read(folder, file) {
  return readFileSync(join(folder, file), 'utf8');
}
