import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { noCredit } from '../../course/practice/faults.ts';
import {
  drawBoard,
  drop,
  emptyBoard,
  openColumns,
  wins,
} from '../../src/evals/connect4/board.ts';
import { playGame } from '../../src/evals/connect4/game.ts';
import { scoreMove } from '../../src/evals/connect4/search.ts';
import { runLLM } from '../../src/llm.ts';
import { serve } from '../providers/serve.ts';

const server = await serve();
const players = { X: runLLM, O: runLLM };

const after = (moves) =>
  [...moves].reduce(
    (board, column, turn) => drop(board, Number(column), 'XO'[turn % 2]),
    emptyBoard,
  );

test('a win is seen exactly when the drawn board shows four in a row', async () => {
  // With its border, a drawn row takes 16 characters, and a cell 2.
  const fours = [1, 13, 15, 17].map(
    (gap) => new RegExp(`([XO])(?:.{${gap}}\\1){3}`),
  );
  const picks = fc.array(fc.nat(), { minLength: 42, maxLength: 42 });

  await fc.assert(
    fc.property(picks, (numbers) => {
      let board = emptyBoard;

      for (const [turn, pick] of numbers.entries()) {
        const open = openColumns(board);
        const move = [open[pick % open.length], 'XO'[turn % 2]];
        const hasWon = wins(board, ...move);
        board = drop(board, ...move);

        // The border keeps a line from running off one edge onto the other.
        const drawn = drawBoard(board).replaceAll('\n', ' # ');
        expect(fours.some((four) => four.test(drawn))).toBe(hasWon);
        if (hasWon) return;
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each([
  ['', 1, 'X', 'even', [1, 2, 3, 4, 5, 6, 7]],
  ['17171', 1, 'O', 'best', [1]],
  ['17171', 7, 'O', 'blunder', [1]],
  ['171717', 1, 'X', 'best', [1]],
  ['171717', 2, 'X', 'missed win', [1]],
  // Three in a row with both ends open cannot be stopped.
  ['3344', 7, 'X', 'missed win', [2, 5]],
  ['334', 4, 'O', 'blunder', [2, 5]],
])(
  'after "%s", %i for %s is scored %s',
  (moves, column, disc, verdict, best) => {
    expect(scoreMove(after(moves), column, disc)).toMatchObject({
      verdict,
      best,
    });
  },
);

test('a model that keeps naming a full column forfeits', async () => {
  server.always('{"column":"1"}');

  const game = await playGame(players);

  expect(game).toMatchObject({ ending: 'forfeit', winner: 'O' });
  expect(game.moves).toHaveLength(6);
});

test("a provider's error is nobody's loss", async () => {
  server.play(noCredit);

  const game = await playGame(players);

  expect(game.ending).toBe('error');
  expect(game.winner).toBeUndefined();
});
