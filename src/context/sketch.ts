// To read 100,000 vectors at every turn would be slow. So each also has a
// sketch of 64 bytes, which says on which side of 512 fixed planes it lies.
// The sketches make a shortlist, and the vectors themselves decide.

// biome-ignore-all lint/style/noNonNullAssertion: the loops keep to their bounds

import type { Vector } from '../model/embeddings.ts';

const planes = 512;
export const sketchBytes = planes / 8;

export function sketchOf(vector: Vector): Uint8Array {
  const sides = project(vector);
  const sketch = new Uint8Array(sketchBytes);

  for (let plane = 0; plane < planes; plane++) {
    if (sides[plane]! > 0) sketch[plane >> 3]! |= 1 << (plane & 7);
  }
  return sketch;
}

/** What each value of each byte of a sketch says for its being near a query. */
export function tableFor(query: Vector): Int16Array {
  const sides = compact(project(query));
  const table = new Int16Array(sketchBytes * 256);

  for (let plane = 0; plane < planes; plane++) {
    const row = (plane >> 3) * 256;
    const bit = 1 << (plane & 7);

    for (let lower = 0; lower < bit; lower++) {
      table[row + bit + lower] = table[row + lower]! + sides[plane]!;
    }
  }
  return table;
}

/**
 * The higher, the nearer. Most of a search is spent here, and to read four
 * bytes at a time halves it.
 */
export function scoreOf(
  table: Int16Array,
  bytes: DataView,
  offset: number,
): number {
  let score = 0;

  for (let i = 0; i < planes / 8; i += 4) {
    const four = bytes.getInt32(offset + i, true);
    const row = i * 256;

    score +=
      table[row + (four & 255)]! +
      table[row + 256 + ((four >> 8) & 255)]! +
      table[row + 512 + ((four >> 16) & 255)]! +
      table[row + 768 + (four >>> 24)]!;
  }
  return score;
}

/** A vector in one byte a number. Only its direction matters, and that stays. */
export function compact(vector: Vector): Int8Array {
  const numbers = Array.from(vector);
  const largest = numbers.reduce((max, x) => Math.max(max, Math.abs(x)), 0);

  return new Int8Array(numbers.map((x) => Math.round((x / largest) * 127)));
}

/**
 * How far a vector lies from each plane. Flipping signs in a fixed pattern and
 * then mixing with the Hadamard transform turns it as a random rotation would,
 * at a fraction of the cost. Stored sketches depend on every detail of this.
 */
function project(vector: Vector): Float32Array {
  let size = planes;
  while (size < vector.length) size *= 2;

  const values = new Float32Array(size);
  let random = 1;

  for (let i = 0; i < vector.length; i++) {
    random = Math.imul(random, 1664525) + 1013904223;
    values[i] = random >>> 31 ? -vector[i]! : vector[i]!;
  }

  for (let step = 1; step < size; step *= 2) {
    for (let i = 0; i < size; i++) {
      if (i & step) continue;

      const a = values[i]!;
      const b = values[i + step]!;
      values[i] = a + b;
      values[i + step] = a - b;
    }
  }
  return values;
}
