import { createHash } from 'node:crypto';
import type * as z from 'zod';
import { formatOf } from '../model/format.ts';
import { openSql } from '../store/sql.ts';
import type { Cache } from './page.ts';

const tables = `
  CREATE TABLE IF NOT EXISTS browser_cache (
    user_id TEXT NOT NULL,
    cache_key TEXT NOT NULL,
    saved_at BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (user_id, cache_key)
  )`;

const keptMs = 90 * 24 * 60 * 60_000;

/** A short text that changes whenever `text` does. */
export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** Names one question about one page. Give the schema, if there is one. */
export function keyOf(
  url: string,
  instruction: string,
  schema?: z.ZodType,
): string {
  // Not the port: a local server may get a new one each time it starts.
  const { hostname, pathname, search, hash } = new URL(url);
  const address = hostname + pathname + search + hash;

  const shape = schema && formatOf(schema).schema;
  return digestOf(JSON.stringify([address, instruction, shape]));
}

/** One user's cache. It can hold what they typed, so `forget` covers it. */
export function openCache(user: string): Cache {
  return {
    async get<T>(key: string): Promise<T | undefined> {
      const sql = await openSql(tables);
      const [row] = await sql.all<{ body: string }>(
        'SELECT body FROM browser_cache WHERE user_id = ? AND cache_key = ?',
        [user, key],
      );

      return row && JSON.parse(row.body);
    },

    async set(key: string, value: unknown): Promise<void> {
      const sql = await openSql(tables);
      await sql.run(
        `INSERT INTO browser_cache (user_id, cache_key, saved_at, body)
         VALUES (?, ?, ?, ?) ON CONFLICT (user_id, cache_key)
         DO UPDATE SET saved_at = excluded.saved_at, body = excluded.body`,
        [user, key, Date.now(), JSON.stringify(value)],
      );
      await sql.run('DELETE FROM browser_cache WHERE saved_at < ?', [
        Date.now() - keptMs,
      ]);
    },
  };
}

/** Remembers nothing, so the model is asked every time. */
export const noCache: Cache = {
  get: async () => undefined,
  set: async () => undefined,
};
