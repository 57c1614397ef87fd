import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes a file so that a crash leaves the old text or the new, not half. */
export function writeWhole(path: string, contents: string | Buffer): void {
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);

  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, path);
}
