// A made-up history, and an embedding "model" for it that costs nothing.

export const dimensions = 384;
export const topics = 500;

export interface Contestant {
  /** Stores `size` messages in one thread, with a vector for each. */
  seed(size: number): Promise<void>;
  /** One turn: recall, ask the model, save. Gives the answer. */
  ask(message: string): Promise<string>;
}

export function messageAt(n: number): {
  role: 'user' | 'assistant';
  content: string;
} {
  const role = n % 2 === 0 ? 'user' : 'assistant';

  return { role, content: `Entry ${n}. ${'Some ordinary words. '.repeat(4)}` };
}

export function questionAbout(n: number): string {
  return `What was entry ${n}?`;
}

/** Entries gather in topics, and a question lies near the entry it names. */
export function vectorOf(text: string): number[] {
  const n = Number(/entry (\d+)/i.exec(text)?.[1] ?? 9_999_999);
  const topic = noise((n % topics) + 1);
  const own = noise(n + topics + 1);
  const blur = noise(n + 20_000_000);
  const blurred = text.endsWith('?') ? 1 : 0;

  return topic.map((value, i) => {
    const sum = value + (own[i] ?? 0) + (blur[i] ?? 0) * blurred;
    return Math.round(sum * 1e6) / 1e6;
  });
}

function noise(seed: number): number[] {
  let state = Math.imul(seed, 0x9e3779b1);

  return Array.from({ length: dimensions }, () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (Math.imul(state, 0x85ebca6b) >>> 0) / 2 ** 32 - 0.5;
  });
}
