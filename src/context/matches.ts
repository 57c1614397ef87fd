// The heart of recall: which vectors are closest, and what to bring back.

import type { Vector } from '../model/embeddings.ts';

/** How much to bring back. */
export interface Reach {
  /** How many matches. */
  top: number;
  /** How many messages before each match, and after it. */
  before: number;
  after: number;
}

export const defaultReach: Reach = { top: 3, before: 2, after: 1 };

/** 1 for vectors that point the same way, and 0 for unrelated ones. */
export function cosine(a: Vector, b: Vector): number {
  if (a.length !== b.length) {
    throw new Error('Vectors of different lengths cannot be compared.');
  }

  let dot = 0;
  let aSquared = 0;
  let bSquared = 0;

  for (let i = 0; i < a.length; i++) {
    const x = a[i] ?? 0;
    const y = b[i] ?? 0;

    dot += x * y;
    aSquared += x * x;
    bSquared += y * y;
  }

  return dot / Math.sqrt(aSquared * bSquared);
}

/** The `top` candidates that are closest to the query, the closest first. */
export function closest<Candidate extends { vector: Vector }>(
  query: Vector,
  candidates: Candidate[],
  top: number,
): Candidate[] {
  return candidates
    .map((candidate) => ({ candidate, score: cosine(query, candidate.vector) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, top)
    .map(({ candidate }) => candidate);
}

/** The item at `index` with its neighbours, as far as the list has them. */
export function withNeighbours<Item>(
  items: Item[],
  index: number,
  { before, after }: Reach,
): Item[] {
  return items.slice(Math.max(0, index - before), index + after + 1);
}
