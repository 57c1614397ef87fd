import {
  collapseDuplicatesTransformer,
  englishDataset,
  englishRecommendedWhitelistMatcherTransformers,
  RegExpMatcher,
  resolveConfusablesTransformer,
  TextCensor,
  toAsciiLowerCaseTransformer,
} from 'obscenity';

// The library's list is made for chat rooms. A student needs these, for
// biology, history, birds, Latin and Melville.
const schoolWords = new Set([
  ...['sex', 'penis', 'vagina', 'anus', 'anal', 'semen', 'testicle'],
  ...['ejaculate', 'orgasm', 'abo', 'rape', 'incest', 'bestiality'],
  ...['dick', 'dyke', 'tit', 'cum', 'hooker'],
]);

// A match counts only if its word ends there, or nearly: "Assyria" is clean.
const endsWord = /^(e?s|e?d|ing|ers?|t?y|holes?|heads?)?(?!\p{L})/iu;

const matcher = new RegExpMatcher({
  ...englishDataset.build(),
  whitelistMatcherTransformers: englishRecommendedWhitelistMatcherTransformers,
  // The recommended set also reads digits and brackets as letters, and so
  // finds swearing in `x = 455` and `f(k)`.
  blacklistMatcherTransformers: [
    resolveConfusablesTransformer(),
    toAsciiLowerCaseTransformer(),
    collapseDuplicatesTransformer({
      defaultThreshold: 1,
      customThresholds: new Map([...'beolsg'].map((letter) => [letter, 2])),
    }),
  ],
});

const censor = new TextCensor().setStrategy(() => '[removed]');

/** An input processor that takes English swear words out. */
export function profanityFilter(text: string): string {
  const matches = matcher.getAllMatches(text).flatMap((match) => {
    const { phraseMetadata } =
      englishDataset.getPayloadWithPhraseMetadata(match);
    if (schoolWords.has(phraseMetadata?.originalWord ?? '')) return [];

    // Two letters are likelier to be an abbreviation, such as FK.
    const ending = endsWord.exec(text.slice(match.endIndex + 1));
    if (!ending || match.matchLength < 3) return [];

    return { ...match, endIndex: match.endIndex + ending[0].length };
  });

  return censor.applyTo(text, matches);
}
