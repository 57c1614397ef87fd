import type { Vector } from '../model/embeddings.ts';
import { isPostgres, sqlPath } from '../store/paths.ts';
import type { Thread } from '../types.ts';
import { closest } from './matches.ts';
import { nearest } from './pgvector.ts';
import { scoreOf, sketchBytes, tableFor } from './sketch.ts';
import {
  entryBytes,
  fromBytes,
  ofThread,
  openVectors,
  type Piece,
} from './vectorStore.ts';

/** Where a piece stands among a user's threads. */
export interface Match extends Omit<Piece, 'vector'> {
  thread: string;
}

export interface Search {
  query: Vector;
  model: string;
  top: number;
  /** All of this user's threads are searched, and this one up to `end`. */
  thread: Thread;
  end: number;
}

type Scored = Match & { score: number };

const shortlistPerMatch = 16;

/** The pieces that are closest to a query, the closest first. */
export async function searchVectors(search: Search): Promise<Match[]> {
  if (isPostgres(sqlPath())) return nearest(search);

  const { query, model, top, thread } = search;
  const sql = await openVectors();

  const candidates: (Match & Piece)[] = [];

  for (const match of await shortlist(search)) {
    const [row] = await sql.all<{ vector: Uint8Array }>(
      `SELECT vector FROM recall_vectors
       WHERE ${ofThread} AND position = ? AND piece = ?`,
      [thread.user, model, match.thread, match.position, match.piece],
    );
    if (row) candidates.push({ ...match, vector: fromBytes(row.vector) });
  }

  return closest(query, candidates, top);
}

/** The pieces whose sketches score best. */
async function shortlist(search: Search): Promise<Match[]> {
  const { query, model, top, thread, end } = search;
  const size = Math.max(top, 3) * shortlistPerMatch;

  const sql = await openVectors();
  const pages = await sql.all<{ thread: string; entries: Uint8Array }>(
    `SELECT thread, entries FROM recall_sketches
     WHERE user_id = ? AND model = ? ORDER BY thread, page`,
    [thread.user, model],
  );

  const table = tableFor(query);

  // By sketch, so that a thing said ten times counts once.
  let best = new Map<string, Scored>();

  for (const { thread: name, entries } of pages) {
    const page = new DataView(
      entries.buffer,
      entries.byteOffset,
      entries.length,
    );
    const toBeat = best.size < size ? Number.NEGATIVE_INFINITY : lowest(best);

    for (const offset of entriesAbove(toBeat, table, page)) {
      const position = page.getUint32(offset + sketchBytes, true);
      const piece = page.getUint32(offset + sketchBytes + 4, true);
      if (name === thread.name && position >= end) continue;

      const sketch = Buffer.from(
        entries.subarray(offset, offset + sketchBytes),
      );
      const score = scoreOf(table, page, offset);
      best.set(sketch.toString('hex'), {
        thread: name,
        position,
        piece,
        score,
      });
    }

    if (best.size > size) best = highest(best, size);
  }

  return [...best.values()];
}

// A function of its own, which the engine can optimise early in a cold search.
function entriesAbove(
  score: number,
  table: Int16Array,
  page: DataView,
): number[] {
  const offsets: number[] = [];

  for (let offset = 0; offset < page.byteLength; offset += entryBytes) {
    if (scoreOf(table, page, offset) > score) offsets.push(offset);
  }
  return offsets;
}

function highest(best: Map<string, Scored>, size: number): Map<string, Scored> {
  const ranked = [...best].sort(([, a], [, b]) => b.score - a.score);

  return new Map(ranked.slice(0, size));
}

function lowest(best: Map<string, Scored>): number {
  return Math.min(...[...best.values()].map(({ score }) => score));
}
