import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { carryOut, type Engine } from './carryOut.ts';
import { lineOf } from './line.ts';
import type { Run } from './run.ts';
import { unfinishedRuns } from './runTable.ts';

const runsAtOnce = 100;
const retryMs = 5000;

/** Sees to it that some process calls `carryOut` for a run. */
export interface Queue {
  /** Call it each time that a stored run needs work. Twice does no harm. */
  add(run: Run): Promise<void>;
  /** Takes no more runs. Resolves once those under way have ended. */
  close(): Promise<void>;
}

/** Carries runs out in this process, first those that were left unfinished. */
export async function localQueue(engine: Engine): Promise<Queue> {
  const limit = pLimit(runsAtOnce);
  const closing = new AbortController();
  const { signal } = closing;

  // Each thread has a line, so that its waiting runs take up no places.
  const lines = new Map<string, Promise<void>>();

  async function keepTrying(id: string): Promise<void> {
    while (!signal.aborted) {
      try {
        return await limit(() =>
          signal.aborted ? undefined : carryOut(id, engine),
        );
      } catch (error) {
        engine.onBug?.(error);
        await sleep(retryMs, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  async function add(run: Run): Promise<void> {
    const name = lineOf(run);

    const line = Promise.resolve(lines.get(name)).then(async () => {
      await keepTrying(run.id);
      if (lines.get(name) === line) lines.delete(name);
    });
    lines.set(name, line);
  }

  for (const run of await unfinishedRuns()) await add(run);

  return {
    add,
    async close() {
      closing.abort();
      await Promise.all(lines.values());
    },
  };
}
