import { isOver, type NumberedEvent } from './run.ts';
import { progressOf, readEvents } from './runTable.ts';
import { waitForEvent } from './watch.ts';

/**
 * Each event of a run after number `after`, once and in order: first those that
 * are stored, then new ones as they come. It ends when the run is over and has
 * no more, when the run is gone, or when `signal` aborts.
 */
export async function* follow(
  id: string,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<NumberedEvent> {
  let seen = after;

  while (!signal.aborted) {
    const progress = await progressOf(id);
    if (!progress) return;

    if (progress.events > seen) {
      for (const event of await readEvents(id, seen)) {
        yield event;
        seen = event.number;
      }
    } else if (isOver(progress.status)) {
      return;
    } else {
      await waitForEvent(id, seen, signal);
    }
  }
}
