// Text as a bag of words.

/** How many characters of a message are searched for a request. */
export const REACH = 1000;

export function wordSet(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}

const STOP_WORDS = wordSet(`
  a about again all also am an and any are as at be been both but by can could
  d did do does don down for from had has have he her here him his how i if in into
  is it its just ll m may me might much my no not of on one or our please re s
  shall she should so some t than that the their them then there these they
  this those to too up us ve very was we were what whats when where which who
  why will with would you your`);

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word.toLowerCase());
}

/** Lower case, without accents. */
export function fold(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

export function wordsOf(text: string): string[] {
  return fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The words of a name such as `get_time` or `timeZone`. */
export function nameWords(name: string): string[] {
  return wordsOf(name.replace(/([a-z])([A-Z])/g, '$1 $2'));
}

/** Rough, but it gives "save", "saves", "saved" and "saving" one stem. */
export function stem(word: string): string {
  if (word === 'news') return word;

  return word
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^su])s$/, '')
    .replace(/(?<=...)(ing|ed)$/, '')
    .replace(/(?<=..)([^aeiou\d])\1$/, '$1')
    .replace(/(?<=...)e$/, '')
    .replace(/(?<=...)our/, 'or');
}

/** The stems of the words that carry meaning. */
export function keywords(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !STOP_WORDS.has(word))
    .map(stem);
}

export function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?])\s|\n/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}
