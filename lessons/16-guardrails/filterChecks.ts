import { maskFilter } from '#agent/guardrails/mask.ts';
import {
  type Check,
  check,
  mustEqual,
  show,
} from '../../course/check/check.ts';

const filter = 'guardrails/mask.ts maskFilter';

/** What a filter gives back for each piece, and last of all for `end`. */
async function through(
  secrets: string[],
  pieces: string[],
): Promise<unknown[]> {
  const mask = maskFilter(secrets);

  return [...pieces.map((piece) => mask.write(piece)), await mask.end()];
}

/** The text whole, a character at a time, and cut in two at each place. */
function cuttings(text: string): string[][] {
  const halves = [...text].map((_, at) => [text.slice(0, at), text.slice(at)]);

  return [[text], [...text], ...halves];
}

export const filterChecks: Check[] = [
  check('A secret is masked wherever the text is cut', filter, async () => {
    const cases: [string[], string, string][] = [
      [['heron'], 'a heron, a heron!', 'a [secret], a [secret]!'],
      [['heron'], 'heheron', 'he[secret]'],
      [['heron'], 'a hero', 'a hero'],
      [['a.b$'], 'axb$ a.b$.', 'axb$ [secret].'],
      [['abab'], 'ababab abababab', '[secret]ab [secret][secret]'],
      [['key-123', 'key'], 'key-123 key-12', '[secret] [secret]-12'],
      [['abcd', 'cdxy'], 'abcdxy', '[secret]xy'],
      [[], 'nothing to hide', 'nothing to hide'],
    ];

    for (const [secrets, text, masked] of cases) {
      for (const pieces of cuttings(text)) {
        const seen = (await through(secrets, pieces)).join('');
        const isShort = seen !== masked && masked.startsWith(seen);
        const advice = isShort
          ? 'The ending was lost: `end` must give back what is held.'
          : 'The pieces must add up to the masked text.';

        mustEqual(
          seen,
          masked,
          `${advice} Secrets: ${show(secrets)}. Pieces: ${show(pieces)}.`,
        );
      }
    }
  }),

  check('The rest of the text still streams', filter, async () => {
    const pieces = ['It is ', 'a he', 'n or a her', 'on', ' or he'];

    mustEqual(
      await through(['heron'], pieces),
      ['It is ', 'a ', 'hen or a ', '[secret]', ' or ', 'he'],
      `Hold back only what could still become "heron". These are the answers to ${show(pieces)}, and to \`end\`.`,
    );
  }),

  check('Two streams do not share what is held', filter, () => {
    const [one, two] = [maskFilter(['heron']), maskFilter(['heron'])];

    mustEqual(
      [one.write('her'), two.write('go on'), one.write('on')],
      ['', 'go on', '[secret]'],
      'Keep the held text inside `maskFilter`, so that each filter has its own.',
    );
  }),
];
