import { maskSecrets } from '../text/secrets.ts';
import type { Message } from '../types.ts';

// Small models refuse more than 512 tokens, and a token is at least a byte.
// One vector could not stand for a long text anyway.
export const pieceBytes = 500;

/** A text in pieces that any embedding model takes, cut between words. */
export function piecesOf(text: string): string[] {
  // An old message may hold a key, and half of one could not be masked later.
  const bytes = Buffer.from(maskSecrets(text).replace(/\s+/g, ' ').trim());
  const pieces: string[] = [];

  for (let start = 0; start < bytes.length;) {
    const end = endOfPiece(bytes, start);

    pieces.push(bytes.toString('utf8', start, end).trim());
    start = end;
  }
  return pieces;
}

/** Recall keeps to what was said. A tool's result is stale, or a stranger's. */
export function isSpoken({ role, content }: Message): boolean {
  return (role === 'user' || role === 'assistant') && Boolean(content?.trim());
}

function endOfPiece(bytes: Buffer, start: number): number {
  let end = start + pieceBytes;
  if (end >= bytes.length) return bytes.length;

  const middle = start + pieceBytes / 2;
  for (const mark of ['. ', ' ']) {
    const found = bytes.subarray(middle, end).lastIndexOf(mark);
    if (found >= 0) return middle + found + mark.length;
  }

  // Chinese has no spaces. In UTF-8, a byte of 10xxxxxx is inside a character.
  while ((bytes[end] ?? 0) >> 6 === 0b10) end--;
  return end;
}
