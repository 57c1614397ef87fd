import { dbPath, isPostgres } from '../store/paths.ts';
import type { Engine } from './carryOut.ts';
import { localQueue, type Queue } from './queue.ts';

/** The queue that goes with AGENT_DB. Either way, this process does runs too. */
export async function openQueue(engine: Engine): Promise<Queue> {
  const path = dbPath();
  if (!isPostgres(path)) return localQueue(engine);

  const { bullWorker } = await import('./bullQueue.ts');
  return bullWorker(path, engine);
}
