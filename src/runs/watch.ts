// Hearing that a run has changed. A change made in this process is announced
// at once. For those made elsewhere, one timer asks about all watched runs
// together, so a thousand listeners cost about as much as one.

import { setTimeout as sleep } from 'node:timers/promises';
import { isOver, type Progress } from './run.ts';
import { progressOfAll } from './runTable.ts';

const askEveryMs = 200;

/** It may hear the same news twice. Undefined means that the run is gone. */
type Watcher = (progress: Progress | undefined) => void;

const watchers = new Map<string, Set<Watcher>>();
let isAsking = false;

/** Tells `watcher` how a run stands, until the function it gives is called. */
export function watchRun(id: string, watcher: Watcher): () => void {
  const ofRun = watchers.getOrInsert(id, new Set()).add(watcher);
  if (!isAsking) void keepAsking();

  return () => {
    if (ofRun.delete(watcher) && ofRun.size === 0) watchers.delete(id);
  };
}

export function announce(progress: Progress): void {
  for (const watcher of watchers.get(progress.id) ?? []) watcher(progress);
}

/**
 * Resolves once the run has an event past number `after`, or is over or gone,
 * or `signal` aborts. It does not miss an event that came just before the call.
 */
export function waitForEvent(
  id: string,
  after: number,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((resolve) => {
    const stop = watchRun(id, (now) => {
      if (!now || now.events > after || isOver(now.status)) wake();
    });

    function wake(): void {
      stop();
      signal.removeEventListener('abort', wake);
      resolve();
    }

    if (signal.aborted) wake();
    else signal.addEventListener('abort', wake);
  });
}

async function keepAsking(): Promise<void> {
  isAsking = true;

  while (watchers.size > 0) {
    await sleep(askEveryMs);

    // While the database is away nothing changes in it, so nothing is missed.
    await askAboutAll().catch(() => undefined);
  }
  isAsking = false;
}

async function askAboutAll(): Promise<void> {
  const ids = [...watchers.keys()];
  const found = await progressOfAll(ids);
  const byId = new Map(found.map((progress) => [progress.id, progress]));

  for (const id of ids) {
    for (const watcher of watchers.get(id) ?? []) watcher(byId.get(id));
  }
}
