import {
  type Board,
  type Disc,
  drop,
  openColumns,
  otherDisc,
  wins,
} from './board.ts';

/** How many discs ahead the search looks, the move itself included. */
export const searchDepth = 6;

const win = 1;
const loss = -1;
const undecided = 0;

export interface MoveScore {
  /** `even` when no open column is better than another, as far as is seen. */
  verdict: 'even' | 'best' | 'missed win' | 'blunder';
  /** The columns that the search would accept. */
  best: number[];
  /** How often a column picked at random would be one of them. */
  chance: number;
}

/** Compares a move with every other move that was open. */
export function scoreMove(board: Board, column: number, disc: Disc): MoveScore {
  const open = openColumns(board);
  const values = open.map((each) => moveValue({ board, column: each, disc }));

  const top = Math.max(...values);
  const best = open.filter((_, index) => values[index] === top);
  const chance = best.length / open.length;

  if (chance === 1) return { verdict: 'even', best, chance };
  if (best.includes(column)) return { verdict: 'best', best, chance };

  return { verdict: top === win ? 'missed win' : 'blunder', best, chance };
}

/**
 * Minimax: a move is as good for me as the best reply to it is bad for you.
 * It knows only wins and losses, so a verdict is a fact and not a taste.
 * A value outside `floor` to `ceiling` changes no choice further up, so the
 * search for it is cut short (alpha-beta pruning).
 */
function moveValue(
  { board, column, disc }: { board: Board; column: number; disc: Disc },
  depth = searchDepth,
  floor = loss,
  ceiling = win,
): number {
  if (wins(board, column, disc)) return win;
  if (depth === 1) return undecided;

  const next = drop(board, column, disc);
  const replies = openColumns(next);
  if (replies.length === 0) return undecided;

  let value = ceiling;
  for (const reply of replies) {
    const move = { board: next, column: reply, disc: otherDisc(disc) };

    value = Math.min(value, -moveValue(move, depth - 1, -value, -floor));
    if (value <= floor) break;
  }

  return value;
}
