import type { Row } from '../store/dbFormat.ts';
import { positionOf } from '../store/position.ts';
import { openStore } from '../store/store.ts';
import { oneLine } from '../text/plain.ts';
import { maskSecrets } from '../text/secrets.ts';
import type { Thread } from '../types.ts';
import { type Reach, withNeighbours } from './matches.ts';
import { isSpoken, piecesOf } from './pieces.ts';
import { lineOf } from './quote.ts';
import { clip } from './shorten.ts';
import type { Match } from './vectorSearch.ts';

// Tool calls and their results can stand between two spoken messages.
const rowsPerNeighbour = 12;
const neighbourBytes = 250;

/**
 * The matches and their neighbours as text, each message once, up to `end` in
 * the current thread. The words come from the store as it is now, so a message
 * that has been deleted cannot come back.
 */
export async function passagesFor(
  matches: Match[],
  reach: Reach,
  current: { thread: Thread; end: number },
): Promise<string> {
  const passages: Row[][] = [];

  const inOrder = matches.toSorted(
    (a, b) => a.thread.localeCompare(b.thread) || a.position - b.position,
  );

  for (const match of inOrder) {
    const rows = await readAround(match, reach, current);
    const last = passages.at(-1) ?? [];
    const fresh = rows.filter((row) => !last.some((old) => isSame(old, row)));

    if (fresh.length < rows.length) last.push(...fresh);
    else if (rows.length > 0) passages.push(rows);
  }

  // Oldest first, so that where two disagree, the model reads the later last.
  return passages
    .sort((a, b) => dateOf(a[0]).localeCompare(dateOf(b[0])))
    .flatMap((rows) => [
      headingOf(rows[0]),
      ...rows.map((row) => excerptOf(row, matches)),
    ])
    .join('\n');
}

async function readAround(
  { thread: name, position }: Match,
  reach: Reach,
  { thread, end }: { thread: Thread; end: number },
): Promise<Row[]> {
  const store = await openStore();
  const from = position - reach.before * rowsPerNeighbour;
  const to = position + reach.after * rowsPerNeighbour + 1;

  const rows = await store.readMessages(
    { ...thread, name },
    from,
    name === thread.name ? Math.min(to, end) : to,
  );
  const spoken = rows.filter(isSpoken);
  const index = spoken.findIndex((row) => positionOf(row) === position);

  return index < 0 ? [] : withNeighbours(spoken, index, reach);
}

/** Of a long message, the pieces that matched, or else its two ends. */
function excerptOf(row: Row, matches: Match[]): string {
  const own = matches.filter(
    (match) =>
      match.thread === row.thread && match.position === positionOf(row),
  );
  if (own.length === 0) return clip(maskSecrets(lineOf(row)), neighbourBytes);

  const pieces = piecesOf(row.content ?? '').filter((_, index) =>
    own.some((match) => match.piece === index),
  );
  return lineOf({ ...row, content: pieces.join(' … ') });
}

function headingOf(row: Row | undefined): string {
  const day = dateOf(row).slice(0, 10);

  return `[${oneLine(`thread ${row?.thread} ${day}`, 80)}]`;
}

function dateOf(row: Row | undefined): string {
  return String(row?.createdAt ?? '');
}

function isSame(a: Row, b: Row): boolean {
  return a.thread === b.thread && positionOf(a) === positionOf(b);
}
