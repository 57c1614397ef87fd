import { statSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../errors.ts';
import { realPath } from './paths.ts';

/**
 * Gives a file new text, whole or not at all. A link stays a link, the file
 * keeps its permissions, and a new one is private. One writer at a time.
 */
export async function replaceFile(link: string, text: string): Promise<void> {
  const path = realPath(link);
  const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0o600;

  const draft = draftOf(path);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await rm(draft, { force: true });
  const file = await open(draft, 'wx', 0o600);

  try {
    try {
      await file.writeFile(text);
      await file.chmod(mode);

      // Without this, a power cut could leave the new name on an empty file.
      await file.datasync();
    } finally {
      await file.close();
    }
    await renamePatiently(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** Where the new text waits. A crash can leave it there until the next save. */
export function draftOf(path: string): string {
  return `${realPath(path)}.tmp`;
}

// Windows refuses while another program, such as a virus scanner, is reading.
async function renamePatiently(from: string, to: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await rename(from, to);
    } catch (error) {
      const isInUse = /^(EPERM|EBUSY|EACCES)$/.test(codeOf(error) ?? '');
      if (!isInUse || tries === 40) throw error;
    }
    await sleep(50);
  }
}
