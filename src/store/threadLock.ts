import { createHash } from 'node:crypto';
import type { Thread } from '../types.ts';
import { withStoreLock } from './lock.ts';
import { dbPath } from './paths.ts';

/** A shorter wait is not worth a word. */
const quietMs = 500;

const whyWaiting =
  'Another run is using this thread, perhaps in another window. ' +
  'This one starts when it ends.';

/** Keeps other runs off a thread while `work` runs. */
export function withThreadLock<T>(
  thread: Thread,
  work: () => Promise<T>,
  signal?: AbortSignal,
  onWait?: (reason: string) => void,
): Promise<T> {
  const key = JSON.stringify([thread.user, thread.name]);
  const name = createHash('sha256').update(key).digest('hex').slice(0, 24);

  const started = Date.now();
  let hasTold = false;

  function onBusy(): void {
    if (hasTold || Date.now() - started < quietMs) return;

    hasTold = true;
    onWait?.(whyWaiting);
  }

  return withStoreLock({ store: dbPath(), name, onBusy }, work, signal);
}
