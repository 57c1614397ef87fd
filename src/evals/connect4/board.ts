export type Disc = 'X' | 'O';

/** Seven columns, each listing its discs from the bottom up. */
export type Board = readonly string[];

const height = 6;
const columns = [1, 2, 3, 4, 5, 6, 7];

export const emptyBoard: Board = columns.map(() => '');

export function otherDisc(disc: Disc): Disc {
  return disc === 'X' ? 'O' : 'X';
}

/** The columns that have room, numbered from 1. */
export function openColumns(board: Board): number[] {
  return columns.filter((column) => filled(board, column) < height);
}

export function drop(board: Board, column: number, disc: Disc): Board {
  return board.with(column - 1, board[column - 1] + disc);
}

/** Would dropping this disc here make four in a row? */
export function wins(board: Board, column: number, disc: Disc): boolean {
  const row = filled(board, column);

  /** How many of the same disc lie next to it, in one direction. */
  function count(across: number, up: number): number {
    for (let step = 1; ; step++) {
      const cell = board[column - 1 + across * step]?.[row + up * step];
      if (cell !== disc) return step - 1;
    }
  }

  return (
    count(0, -1) >= 3 ||
    [-1, 0, 1].some((slope) => count(1, slope) + count(-1, -slope) >= 3)
  );
}

export function drawBoard(board: Board): string {
  const rows = Array.from({ length: height }, (_, row) =>
    board.map((discs) => discs[row] ?? '.').join(' '),
  );

  return [...rows.reverse(), columns.join(' ')].join('\n');
}

function filled(board: Board, column: number): number {
  return board[column - 1]?.length ?? height;
}
