import * as z from 'zod';
import { generateObject } from '../../generateObject.ts';
import { ModelError } from '../../model/errors.ts';
import type { LLM } from '../../types.ts';
import {
  type Board,
  type Disc,
  drawBoard,
  drop,
  emptyBoard,
  openColumns,
  otherDisc,
  wins,
} from './board.ts';
import { type MoveScore, scoreMove } from './search.ts';

export interface Move extends MoveScore {
  disc: Disc;
  column: number;
}

export interface Game {
  moves: Move[];
  board: Board;
  /** A forfeit is a model's failure to name an open column, asked twice. */
  ending: 'four in a row' | 'draw' | 'forfeit' | 'error';
  winner?: Disc;
  error?: string;
}

/** Plays one game between two models. X starts. */
export async function playGame(
  players: Record<Disc, LLM>,
  onMove?: (move: Move) => void,
): Promise<Game> {
  const moves: Move[] = [];
  let board = emptyBoard;

  for (let disc: Disc = 'X'; ; disc = otherDisc(disc)) {
    if (openColumns(board).length === 0) {
      return { moves, board, ending: 'draw' };
    }

    let column: number;
    try {
      column = await askForMove(players[disc], board, disc);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;

      return error.isBadAnswer
        ? { moves, board, ending: 'forfeit', winner: otherDisc(disc) }
        : { moves, board, ending: 'error', error: error.message };
    }

    const move = { disc, column, ...scoreMove(board, column, disc) };
    moves.push(move);
    onMove?.(move);

    const hasWon = wins(board, column, disc);
    board = drop(board, column, disc);
    if (hasWon) return { moves, board, ending: 'four in a row', winner: disc };
  }
}

async function askForMove(llm: LLM, board: Board, disc: Disc): Promise<number> {
  const open = openColumns(board).map(String);

  const { object } = await generateObject({
    schema: z.object({ column: z.enum(open) }),
    system:
      'You are playing Connect 4. A disc falls to the lowest empty cell (.) ' +
      'of its column. Four in a row wins: across, down or diagonally.',
    prompt: `${drawBoard(board)}\nYou are ${disc}. Choose a column.`,
    name: 'move',
    llm,
  });

  return Number(object.column);
}
