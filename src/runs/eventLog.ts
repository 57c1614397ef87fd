import { type Change, changeRun } from './changeRun.ts';
import type { Entry, Run, RunEvent } from './run.ts';

const saveEveryMs = 50;

/** Where one attempt at a run puts its events. */
export interface EventLog {
  add(event: RunEvent, detail?: unknown): void;
  /** Saves what is left, along with the change that ends the attempt. */
  close(last: (run: Run) => Change): Promise<void>;
}

/** Saves events a batch at a time, and joins pieces of text that meet in one. */
export function openEventLog({ id, attempt }: Run): EventLog {
  let unsaved: Entry[] = [];
  let timer: NodeJS.Timeout | undefined;
  let lastSave = Promise.resolve();
  let isClosed = false;

  async function save(last?: (run: Run) => Change): Promise<void> {
    const entries = unsaved;
    unsaved = [];

    try {
      await changeRun(id, async (run) => {
        if (run.attempt !== attempt) return undefined;

        const change = last?.(run);
        return { ...change, entries: [...entries, ...(change?.entries ?? [])] };
      });
    } catch (error) {
      unsaved = [...entries, ...unsaved];
      throw error;
    }
  }

  function saveBatch(): void {
    timer = undefined;

    // A batch that fails goes with the next. Only the last must succeed.
    lastSave = lastSave.then(() => save()).catch(() => undefined);
  }

  return {
    add(event, detail) {
      // A tool that ignored its time limit may still be talking.
      if (isClosed) return;

      const previous = unsaved.at(-1)?.event;
      if (event.type === 'text' && previous?.type === 'text') {
        previous.text += event.text;
      } else {
        unsaved.push({ event: { ...event }, detail });
      }
      timer ??= setTimeout(saveBatch, saveEveryMs);
    },

    async close(last) {
      isClosed = true;
      clearTimeout(timer);

      await lastSave;
      await save(last);
    },
  };
}
