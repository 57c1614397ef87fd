// The long thread that every contender starts with, and how a turn is timed.

export interface Said {
  role: 'user' | 'assistant';
  content: string;
}

/** Messages of about 200 characters, a thousand at a time. */
export function* history(size: number): Generator<Said[]> {
  for (let start = 0; start < size; start += 1000) {
    yield Array.from({ length: Math.min(1000, size - start) }, (_, n) => ({
      role: n % 2 === 0 ? 'user' : 'assistant',
      content: `Message ${start + n}. ${'Some everyday words. '.repeat(9)}`,
    }));
  }
}

/** The median milliseconds of `count` turns, after as many untimed ones. */
export async function timeTurns(
  count: number,
  turn: () => Promise<void>,
): Promise<number> {
  const times: number[] = [];

  for (let n = 0; n < 2 * count; n++) {
    const started = performance.now();
    await turn();
    if (n >= count) times.push(performance.now() - started);
  }

  return times.sort((a, b) => a - b)[Math.floor(count / 2)] ?? NaN;
}
