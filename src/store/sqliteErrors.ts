import { AgentError, messageOf } from '../errors.ts';
import { unusable } from './dbFormat.ts';

/** SQLite's result codes, as listed at https://sqlite.org/rescode.html */
export const busy = 5;
const damaged = [11, 26]; // CORRUPT, NOTADB
const unwritable = [3, 8, 10, 13, 14]; // PERM, READONLY, IOERR, FULL, CANTOPEN

/** Is another connection in the way? */
export function isBusy(error: unknown): boolean {
  return resultOf(error) === busy;
}

/** Trouble with the file is the person's to fix. Bad SQL stays a bug. */
export function explain(path: string, error: unknown): unknown {
  const result = resultOf(error);

  if (damaged.includes(result)) {
    return unusable(path, 'it is damaged, or is not a SQLite database');
  }
  if (result === busy) {
    return new AgentError(
      `Another program has kept ${path} locked for a minute. ` +
        'Close it, and try again.',
    );
  }
  if (unwritable.includes(result)) {
    return new AgentError(
      `Cannot use ${path}: ${messageOf(error)}. ` +
        'Check that the disk has room, and that you may write there.',
    );
  }
  return error;
}

/** The low byte is the kind of trouble. The rest is detail. */
function resultOf(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}
