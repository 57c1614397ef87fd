import {
  englishDataset,
  englishRecommendedTransformers,
  RegExpMatcher,
  TextCensor,
} from 'obscenity';

// The library's list is made for chat rooms. A student needs these, for
// biology, history, birds, Latin and Melville.
const schoolWords = new Set([
  ...['sex', 'penis', 'vagina', 'anus', 'anal', 'semen', 'testicle'],
  ...['ejaculate', 'orgasm', 'abo', 'rape', 'incest', 'bestiality'],
  ...['dick', 'dyke', 'tit', 'cum', 'hooker'],
]);

// A match counts only if its word ends there, or nearly: "Assyria" is clean.
const endsWord = /^(e?s|e?d|ing|t?y|(er|got|hole|head|face)s?)?(?!\p{L})/iu;

const { blacklistedTerms, whitelistedTerms = [] } = englishDataset.build();
const matcher = new RegExpMatcher({
  blacklistedTerms,
  whitelistedTerms: [...whitelistedTerms, 'traffick'],
  ...englishRecommendedTransformers,
});

const censor = new TextCensor().setStrategy(() => '[removed]');

/** An input processor that takes English swear words out. */
export function profanityFilter(text: string): string {
  const matches = matcher.getAllMatches(text).flatMap((match) => {
    const { phraseMetadata } =
      englishDataset.getPayloadWithPhraseMetadata(match);
    if (schoolWords.has(phraseMetadata?.originalWord ?? '')) return [];

    // It reads digits and brackets as letters, even in `x = 455` and `f(k)`.
    const found = text.slice(match.startIndex, match.endIndex + 1);
    if (found.replace(/\P{L}/gu, '').length < 3) return [];

    const ending = endsWord.exec(text.slice(match.endIndex + 1));
    if (!ending) return [];

    return { ...match, endIndex: match.endIndex + ending[0].length };
  });

  return censor.applyTo(text, matches);
}
