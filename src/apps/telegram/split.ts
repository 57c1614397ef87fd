import { firstCharacters } from '../../text/plain.ts';
import type { Styled } from './format.ts';

export const messageCharacters = 4096;

/** Cuts text into messages that Telegram takes. A style goes on over a cut. */
export function split(all: Styled, limit = messageCharacters): Styled[] {
  const pieces: Styled[] = [];

  for (let start = 0; start < all.text.length;) {
    const text = firstPiece(all.text.slice(start, start + limit + 2), limit);
    const end = start + text.length;

    const entities = all.entities
      .filter(({ offset, length }) => offset < end && offset + length > start)
      .map(({ type, offset, length }) => {
        const from = Math.max(offset, start);
        const to = Math.min(offset + length, end);

        return { type, offset: from - start, length: to - from };
      });

    // A message of nothing but spaces is refused.
    if (text.trim()) pieces.push({ text, entities });
    start = end;
  }

  return pieces;
}

/** Ends after a paragraph if it can, or else a line, a word or a letter. */
function firstPiece(text: string, limit: number): string {
  if (text.length <= limit) return text;

  for (const gap of ['\n\n', '\n', ' ']) {
    const at = text.lastIndexOf(gap, limit - gap.length);
    if (at > limit / 2) return text.slice(0, at + gap.length);
  }

  // One letter on the screen, such as a flag, can be several characters.
  const letter = new Intl.Segmenter().segment(text).containing(limit);
  return firstCharacters(text, letter?.index || limit);
}
