import type { Vector } from '../model/embeddings.ts';
import type { Thread } from '../types.ts';
import { closest } from './matches.ts';
import { scorerFor, sketchBytes } from './sketch.ts';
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
  const scoreOf = scorerFor(query);

  const sql = await openVectors();
  const pages = await sql.all<{ thread: string; entries: Uint8Array }>(
    `SELECT thread, entries FROM recall_sketches
     WHERE user_id = ? AND model = ? ORDER BY thread, page`,
    [thread.user, model],
  );

  // By sketch, so that a thing said ten times counts once.
  let best = new Map<string, Scored>();
  let scoreToBeat = Number.NEGATIVE_INFINITY;

  for (const { thread: name, entries } of pages) {
    const page = Buffer.from(
      entries.buffer,
      entries.byteOffset,
      entries.length,
    );

    for (let offset = 0; offset < entries.length; offset += entryBytes) {
      const score = scoreOf(entries, offset);
      if (score <= scoreToBeat) continue;

      const position = page.readUInt32LE(offset + sketchBytes);
      const piece = page.readUInt32LE(offset + sketchBytes + 4);
      if (name === thread.name && position >= end) continue;

      const sketch = page.toString('latin1', offset, offset + sketchBytes);
      best.set(sketch, { thread: name, position, piece, score });
      if (best.size < size * 2) continue;

      const kept = highest(best, size);
      best = new Map(kept);
      scoreToBeat = kept.at(-1)?.[1].score ?? scoreToBeat;
    }
  }

  return highest(best, size).map(([, match]) => match);
}

function highest(best: Map<string, Scored>, size: number): [string, Scored][] {
  return [...best].sort(([, a], [, b]) => b.score - a.score).slice(0, size);
}
