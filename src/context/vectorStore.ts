// Vectors in SQL. No text is kept here, only where each piece of it stands.

import type { Vector } from '../model/embeddings.ts';
import { openSql, type Queries, type Sql } from '../store/sql.ts';
import type { Thread } from '../types.ts';
import type { Bookmark } from './bookmark.ts';
import { compact, sketchBytes, sketchOf } from './sketch.ts';

/** One piece of one message. */
export interface Piece {
  position: number;
  piece: number;
  vector: Vector;
}

/** How far a thread has been embedded, and by which model. */
export interface Progress extends Bookmark {
  /** What that model made of a fixed text. */
  probe: Vector;
}

// Sketches are kept many to a row, since it is rows that are slow to read.
// An entry there is a sketch, then its position and piece in four bytes each.
export const entryBytes = sketchBytes + 8;
const pageBytes = entryBytes * 512;

const owner =
  'user_id TEXT NOT NULL, model TEXT NOT NULL, thread TEXT NOT NULL';

const tables = `
  CREATE TABLE IF NOT EXISTS recall_progress (${owner},
    count INTEGER NOT NULL, digest TEXT NOT NULL, probe BYTEA NOT NULL,
    PRIMARY KEY (user_id, model, thread));
  CREATE TABLE IF NOT EXISTS recall_vectors (${owner},
    position INTEGER NOT NULL, piece INTEGER NOT NULL, vector BYTEA NOT NULL,
    PRIMARY KEY (user_id, model, thread, position, piece));
  CREATE TABLE IF NOT EXISTS recall_sketches (${owner},
    page INTEGER NOT NULL, entries BYTEA NOT NULL,
    PRIMARY KEY (user_id, model, thread, page))`;

export const ofThread = 'user_id = ? AND model = ? AND thread = ?';

export function openVectors(): Promise<Sql> {
  return openSql(tables);
}

/** The progress of each of a user's threads, by name. */
export async function listProgress(
  user: string,
  model: string,
): Promise<Map<string, Progress>> {
  const sql = await openVectors();
  const rows = await sql.all<Bookmark & { thread: string; probe: Uint8Array }>(
    `SELECT thread, count, digest, probe FROM recall_progress
     WHERE user_id = ? AND model = ?`,
    [user, model],
  );

  return new Map(
    rows.map((row) => [row.thread, { ...row, probe: fromBytes(row.probe) }]),
  );
}

/** How many of a user's messages each model has been through. */
export async function countEmbedded(
  user: string,
): Promise<Map<string, number>> {
  const sql = await openVectors();
  const rows = await sql.all<{ model: string; count: number }>(
    `SELECT model, CAST(sum(count) AS INTEGER) AS count FROM recall_progress
     WHERE user_id = ? GROUP BY model`,
    [user],
  );

  return new Map(rows.map(({ model, count }) => [model, count]));
}

/** Adds the pieces from `from` to `to`, unless another process already has. */
export async function addPieces(
  thread: Thread,
  model: string,
  { from, to, pieces }: { from: Bookmark; to: Progress; pieces: Piece[] },
): Promise<void> {
  const sql = await openVectors();
  const key = [thread.user, model, thread.name];

  await sql.transaction(async (tx) => {
    const [now] = await tx.all<{ digest: string }>(
      `SELECT digest FROM recall_progress WHERE ${ofThread}`,
      key,
    );
    if ((now?.digest ?? '') !== from.digest) return;

    await tx.run(
      `INSERT INTO recall_progress VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT (user_id, model, thread)
       DO UPDATE SET count = excluded.count, digest = excluded.digest`,
      [...key, to.count, to.digest, toBytes(to.probe)],
    );

    for (const { position, piece, vector } of pieces) {
      const row = [...key, position, piece, toBytes(vector)];
      await tx.run('INSERT INTO recall_vectors VALUES (?, ?, ?, ?, ?, ?)', row);
    }
    await addEntries(tx, key, Buffer.concat(pieces.map(entryOf)));
  });
}

export async function dropVectors(
  thread: Thread,
  model: string,
): Promise<void> {
  const sql = await openVectors();
  const key = [thread.user, model, thread.name];

  await sql.transaction(async (tx) => {
    for (const table of ['progress', 'vectors', 'sketches']) {
      await tx.run(`DELETE FROM recall_${table} WHERE ${ofThread}`, key);
    }
  });
}

export function fromBytes(bytes: Uint8Array): Vector {
  return new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}

function toBytes(vector: Vector): Uint8Array {
  return new Uint8Array(compact(vector).buffer);
}

function entryOf({ position, piece, vector }: Piece): Buffer {
  const entry = Buffer.alloc(entryBytes);

  entry.set(sketchOf(vector));
  entry.writeUInt32LE(position, sketchBytes);
  entry.writeUInt32LE(piece, sketchBytes + 4);

  return entry;
}

async function addEntries(
  tx: Queries,
  key: string[],
  entries: Buffer,
): Promise<void> {
  const [last] = await tx.all<{ page: number; entries: Uint8Array }>(
    `SELECT page, entries FROM recall_sketches WHERE ${ofThread}
     ORDER BY page DESC LIMIT 1`,
    key,
  );

  let rest = last ? Buffer.concat([last.entries, entries]) : entries;

  for (let page = last?.page ?? 0; rest.length > 0; page++) {
    await tx.run(
      `INSERT INTO recall_sketches VALUES (?, ?, ?, ?, ?)
       ON CONFLICT (user_id, model, thread, page)
       DO UPDATE SET entries = excluded.entries`,
      [...key, page, rest.subarray(0, pageBytes)],
    );
    rest = rest.subarray(pageBytes);
  }
}
