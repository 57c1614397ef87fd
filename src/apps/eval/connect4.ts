import { UsageError } from '../../errors.ts';
import type { Subject } from '../../evals/attempt.ts';
import { drawBoard } from '../../evals/connect4/board.ts';
import { type Game, type Move, playGame } from '../../evals/connect4/game.ts';
import { searchDepth } from '../../evals/connect4/search.ts';
import { isPractice } from '../../model/providers.ts';
import { oneLine } from '../../text/plain.ts';
import { table } from '../../text/table.ts';
import { showLoader } from '../../ui.ts';
import { labelOf, type Outcome, percent, share } from './outcome.ts';

interface Played extends Game {
  X: string;
  O: string;
}

/** Plays games between two subjects, or one and itself. They take turns as X. */
export async function evalConnect4(
  subjects: Subject[],
  count: number,
): Promise<Outcome> {
  const [first, second = first, third] = subjects;
  if (!first || !second || third) {
    throw new UsageError('Connect 4 takes one or two models.');
  }

  const games: Played[] = [];
  const loader = showLoader('Connect 4');

  try {
    for (let number = 1; number <= count; number++) {
      const [x, o] = number % 2 === 1 ? [first, second] : [second, first];

      const game = await playGame({ X: x.llm, O: o.llm }, ({ disc, column }) =>
        loader.update(`Game ${number} of ${count}: ${disc} plays ${column}`),
      );
      games.push({ X: x.name, O: o.name, ...game });
    }
  } finally {
    loader.stop();
  }

  const models = subjects.map(({ name }) => recordOf(name, games));
  const heading = ['model', 'wins', 'moves', 'right', 'by chance'];

  const rows = models.map(({ model, wins, moves, mattered, right, chance }) => [
    labelOf(model),
    String(wins),
    String(moves),
    share(right, mattered),
    mattered > 0 ? percent(chance / mattered) : '-',
  ]);

  return {
    text: [
      ...games.map(describeGame),
      table([heading, ...rows]),
      `"right" counts only moves where a search ${searchDepth} discs deep ` +
        'finds some columns better.',
    ],
    data: { models, games },
    failures: games.flatMap((game) => game.error ?? []),
  };
}

interface PlayerRecord {
  model: string;
  practice: boolean;
  wins: number;
  moves: number;
  /** The moves where the choice made a difference. */
  mattered: number;
  right: number;
  /** How many of them random play would get right. */
  chance: number;
}

function recordOf(model: string, games: Played[]): PlayerRecord {
  const won = games.filter(
    (game) => game.winner && game[game.winner] === model,
  );
  const moves = games.flatMap((game) =>
    game.moves.filter((move) => game[move.disc] === model),
  );
  const mattered = moves.filter((move) => move.verdict !== 'even');

  return {
    model,
    practice: isPractice(model),
    wins: won.length,
    moves: moves.length,
    mattered: mattered.length,
    right: mattered.filter((move) => move.verdict === 'best').length,
    chance: mattered.reduce((sum, move) => sum + move.chance, 0),
  };
}

function describeGame(game: Played, index: number): string {
  const { X, O, moves, board, winner, ending } = game;

  return [
    oneLine(`Game ${index + 1}: X is ${labelOf(X)}, O is ${labelOf(O)}`),
    ...moves.map(describeMove),
    drawBoard(board),
    winner ? `${winner} wins: ${ending}` : `No winner: ${ending}`,
  ].join('\n');
}

function describeMove(move: Move, index: number): string {
  const { disc, column, verdict, best } = move;
  const number = String(index + 1).padStart(3);

  const isSlip = !best.includes(column);
  const advice = isSlip ? ` (better: ${best.join(', ')})` : '';

  return `${number}. ${disc} in ${column}: ${verdict}${advice}`;
}
