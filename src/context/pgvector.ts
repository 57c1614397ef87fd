// On Postgres the search runs in the database, so that a turn does not pull
// every sketch across the network.

import { AgentError, messageOf } from '../errors.ts';
import { openSql } from '../store/sql.ts';
import { compact } from './sketch.ts';
import type { Match, Search } from './vectorSearch.ts';
import { openVectors } from './vectorStore.ts';

// Postgres fills this column from the stored bytes, so saving and copying are
// the same as on SQLite.
const column = `
  CREATE EXTENSION IF NOT EXISTS vector SCHEMA public;
  CREATE OR REPLACE FUNCTION to_halfvec(bytes BYTEA) RETURNS halfvec
    IMMUTABLE RETURN (
      SELECT array_agg((get_byte(bytes, i) + 128) % 256 - 128 ORDER BY i)
      FROM generate_series(0, length(bytes) - 1) AS i)::halfvec;
  ALTER TABLE recall_vectors ADD COLUMN IF NOT EXISTS embedding halfvec
    GENERATED ALWAYS AS (to_halfvec(vector)) STORED`;

/** The pieces that are closest by cosine. A thing said ten times counts once. */
export async function nearest(search: Search): Promise<Match[]> {
  const { query, model, top, thread, end } = search;

  await openVectors();
  const sql = await openSql(column).catch((error: unknown) => {
    throw new AgentError(
      'It needs pgvector 0.7 or later: install that, and run CREATE ' +
        `EXTENSION vector as a superuser. (${messageOf(error)})`,
    );
  });

  return sql.all<Match>(
    `SELECT DISTINCT ON (distance, likeness) thread, position, piece,
       embedding <=> ?::halfvec AS distance, md5(vector) AS likeness
     FROM recall_vectors
     WHERE user_id = ? AND model = ? AND (thread <> ? OR position < ?)
     ORDER BY distance, likeness, thread DESC, position DESC LIMIT ?`,
    [`[${compact(query)}]`, thread.user, model, thread.name, end, top],
  );
}
