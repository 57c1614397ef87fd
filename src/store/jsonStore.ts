import type { Thread } from '../types.ts';
import { openDb, peekDb, withDbLock } from './dbFile.ts';
import type { Row } from './dbFormat.ts';
import { nextDigest } from './position.ts';
import type { Store } from './store.ts';

/** The store in a db.json file. */
export function jsonStore(path: string): Store {
  function rowsOf({ user, name }: Thread): Row[] {
    return peekDb(path).messages.filter(
      (row) => row.user === user && row.thread === name,
    );
  }

  return {
    async listThreads(user) {
      const sizes = new Map<string, number>();

      for (const row of peekDb(path).messages) {
        if (row.user !== user) continue;
        sizes.set(row.thread, (sizes.get(row.thread) ?? 0) + 1);
      }
      return sizes;
    },

    countMessages: async (thread) => rowsOf(thread).length,

    async readMessages(thread, start, end) {
      const rows = rowsOf(thread).slice(Math.max(0, start), Math.max(0, end));

      return rows.map((row) => ({ ...row }));
    },

    async digest(thread, count) {
      const rows = rowsOf(thread);
      if (count < 0 || count > rows.length) return undefined;

      return rows.slice(0, count).reduce(nextDigest, '');
    },

    async listRecords(user) {
      const records = peekDb(path).records?.filter((it) => it.user === user);

      return new Map(records?.map((it) => [it.key, structuredClone(it.value)]));
    },

    async getRecord(user, key) {
      const kept = peekDb(path).records?.find(
        (it) => it.user === user && it.key === key,
      );

      return kept && structuredClone(kept.value);
    },

    updateRecord: (user, key, change) =>
      withDbLock(async () => {
        const db = await openDb(path);
        const records = db.data.records ?? [];

        const old = records.find((it) => it.user === user && it.key === key);
        const before = JSON.stringify(old?.value);
        const value = change(old?.value);
        if (JSON.stringify(value) === before) return;

        if (old) old.value = value;
        else records.push({ user, key, value });

        db.data.records = records.filter((it) => it.value !== undefined);
        await db.write();
      }, path),
  };
}
