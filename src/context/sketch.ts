// To read 100,000 vectors at every turn would be slow. So each also has a
// sketch of 64 bytes, which says on which side of 512 fixed planes it lies.
// The sketches make a shortlist, and the vectors themselves decide.

// biome-ignore-all lint/style/noNonNullAssertion: the loops keep to their bounds

import type { Vector } from '../model/embeddings.ts';

export const sketchBytes = 64;
const planes = sketchBytes * 8;

export function sketchOf(vector: Vector): Uint8Array {
  const sides = project(vector);
  const sketch = new Uint8Array(sketchBytes);

  for (let plane = 0; plane < planes; plane++) {
    if (sides[plane]! > 0) sketch[plane >> 3]! |= 1 << (plane & 7);
  }
  return sketch;
}

/** Scores the sketch at an offset in some bytes: the higher, the closer. */
export function scorerFor(
  query: Vector,
): (bytes: Uint8Array, offset: number) => number {
  const sides = project(query);

  // What each value of each byte adds, so that a score is only 64 look-ups.
  const worth = new Float32Array(sketchBytes * 256);
  for (let plane = 0; plane < planes; plane++) {
    const row = (plane >> 3) * 256;
    const bit = 1 << (plane & 7);

    for (let lower = 0; lower < bit; lower++) {
      worth[row + bit + lower] = worth[row + lower]! + sides[plane]!;
    }
  }

  return (bytes, offset) => {
    let score = 0;
    for (let i = 0; i < sketchBytes; i++) {
      score += worth[i * 256 + bytes[offset + i]!]!;
    }
    return score;
  };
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
