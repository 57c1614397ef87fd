import type { Thread } from '../types.ts';
import { openDb, withDbLock } from './dbFile.ts';
import type { Row } from './dbFormat.ts';
import { nextDigest } from './position.ts';
import type { Store } from './store.ts';

/** The store in a db.json file. */
export function jsonStore(path: string): Store {
  async function rowsOf({ user, name }: Thread): Promise<Row[]> {
    const { data } = await openDb(path);

    return data.messages.filter(
      (row) => row.user === user && row.thread === name,
    );
  }

  async function listRecords(user: string): Promise<Map<string, unknown>> {
    const { data } = await openDb(path);
    const records = data.records?.filter((record) => record.user === user);

    return new Map(records?.map(({ key, value }) => [key, value]));
  }

  return {
    async listThreads(user) {
      const { data } = await openDb(path);
      const sizes = new Map<string, number>();

      for (const row of data.messages) {
        if (row.user !== user) continue;
        sizes.set(row.thread, (sizes.get(row.thread) ?? 0) + 1);
      }
      return sizes;
    },

    countMessages: async (thread) => (await rowsOf(thread)).length,

    async readMessages(thread, start, end) {
      const rows = await rowsOf(thread);

      return rows.slice(Math.max(0, start), Math.max(0, end));
    },

    async digest(thread, count) {
      const rows = await rowsOf(thread);
      if (count > rows.length) return undefined;

      return rows.slice(0, count).reduce(nextDigest, '');
    },

    listRecords,
    getRecord: async (user, key) => (await listRecords(user)).get(key),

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
