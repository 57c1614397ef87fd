// Finding the value of a string parameter. Its name says what to look for.

import { MARK } from '../language/literals.ts';
import { namesIn, placesIn, timeZoneOf } from '../language/places.ts';
import { isStopWord, nameWords, stem, wordsOf } from '../language/words.ts';
import type { Schema } from '../protocol.ts';

/** The words to take arguments from. Literals in them are still hidden. */
export interface Clues {
  text: string;
  literals: string[];
  /** The stems of what the tool is about, such as "note". */
  subject: string[];
  /** Places from nearby, for when the text names none. */
  places: string[];
  /** What "it" or "that" stands for. */
  previous?: string;
  /** What the user said when asked for a parameter, by its name. */
  answers?: Map<string, string>;
}

type Finder = (clues: Clues, key: string) => (string | undefined)[];

const first = (text: string, pattern: RegExp) => pattern.exec(text)?.[1];
const all = (text: string, pattern: RegExp) => [...(text.match(pattern) ?? [])];
const unpunctuated = (text: string) => text.replace(/[.?!]+$/, '').trim();

const DICTATED = /\bsaying ([\ue000-\ue0ff])/;
const CALLED =
  /\b(?:called|named|titled|(?:call|name) it) ([\ue000-\ue0ff]|.+?)(?= (?:saying|with|that|and|about|containing|to|in|for|says?|please)\b|[,;:?!]|\.(?: |$)|$)/i;
/** "Save X in a note": the verb, X, and where it goes. */
export const PUT =
  /^(.*?\b(?:save|write|put|store|add|jot|record)(?: down)?) (.+?) ((?:in|to|into|as|on) (?:an?|my|the|notes?)\b.*)$/i;
export const REFERS_BACK =
  /\b(it|that|this|them|both|the (result|answer)s?)\b/i;

const place: Finder = ({ text, places }) => {
  const own = placesIn(text);
  return own.length > 0 ? own : places;
};

const timeZone: Finder = (clues, key) => {
  const zones = all(clues.text, /\b[A-Z][a-z]+(\/[A-Z][\w-]+)+|\bUTC\b/g);
  if (zones.length > 0) return zones;
  return place(clues, key).map((name) => name && timeZoneOf(name));
};

const label: Finder = ({ text, subject }) => {
  const words = unpunctuated(text).replace(DICTATED, '').split(/[ ,]+/);
  const at = words.findLastIndex((w) =>
    subject.includes(stem(w.toLowerCase())),
  );
  const [determiner = '', before] = words.slice(Math.max(at - 2, 0), at);
  const after = at < 0 ? undefined : words[at + 1];
  const names = namesIn(text);

  return [
    first(text, CALLED),
    first(text, /(\b[\w-]+\.[a-z]{2,4})\b/),
    /^(my|the|an?)$/i.test(determiner) && before !== 'new' ? before : undefined,
    names.find((name) => after && name.startsWith(after)),
    after && !isStopWord(after) ? after : undefined,
    first(unpunctuated(text), /\bas (\S+)$/),
  ];
};

const content: Finder = ({ text, previous }) => {
  const object = PUT.exec(text)?.[2];
  const unnamed = text.replace(CALLED, '');
  const quoted = all(unnamed, MARK).at(-1);
  const stated = first(
    unpunctuated(unnamed),
    /\b(?:that|with|containing|about) (.+)/i,
  );

  const isPointer = (words = '') =>
    /^(it|that|this|them|both|the (result|answer)s?)( in it)?$/i.test(words);
  const spoken = object ?? stated;
  const meant = spoken && !isPointer(spoken) ? spoken : undefined;
  const pointed = REFERS_BACK.test(unnamed) ? previous : undefined;

  return [first(text, DICTATED), quoted, meant, pointed];
};

const topic: Finder = ({ text }) => [
  first(text, DICTATED),
  ...all(text, MARK),
  first(unpunctuated(text), /\babout (.+?)(?:[.?!,] |$)/i),
  first(unpunctuated(text), /\b(?:for|on) (.+?)(?:[.?!,] |$)/i),
];

const direction: Finder = ({ text }, key) => {
  const name = String.raw`(\p{Lu}\p{L}*(?: \p{Lu}\p{L}*)*|[^\s\d,.?!]+)`;
  const isTo = /^(to|target|destination)/i.test(key);
  const patterns = isTo
    ? [String.raw`.*\b(?:to|into|in) ${name}`]
    : [String.raw`\bfrom ${name}`, String.raw`\d ?${name} (?:to|into|in) `];

  return patterns.map((pattern) => first(text, new RegExp(pattern, 'u')));
};

const matching =
  (pattern: RegExp): Finder =>
  ({ text }) =>
    all(text, pattern).map(unpunctuated);

/** The first kind whose words are in the parameter's name is used. */
const KINDS: [RegExp, Finder][] = [
  [/^(what to do|instructions?)\b/, ({ text }) => [text]],
  [/\b(zone|timezone|tz)\b/, timeZone],
  [/^(from|to|source|target|origin|destination)\b/, direction],
  [/\b(city|cities|place|location|town|country)\b/, place],
  [/\b(url|uri|link)\b/, matching(/https?:\/\/\S+/g)],
  [/\bemail\b/, matching(/[\w.+-]+@[\w.-]+/g)],
  [/\bdate\b/, matching(/\d{4}-\d\d-\d\d/g)],
  [/\b(expression|formula)\b/, matching(/[-(]*\d[\d\s.+*/^%()-]*/g)],
  [/\b(name|title|file|filename|path|id|key)\b/, label],
  [/\b(text|content|body|message|note)\b/, content],
  [/\b(query|topic|subject|question|term|q)\b/, topic],
];

function finderFor(key: string, schema: Schema): Finder | undefined {
  const description = wordsOf(schema.description ?? '');
  for (const words of [nameWords(key), [schema.format], description]) {
    const kind = KINDS.find(([pattern]) => pattern.test(words.join(' ')));
    if (kind) return kind[1];
  }
}

/** A call takes one place, so several places mean several calls. */
export function isPlace(key: string, schema: Schema): boolean {
  const finder = finderFor(key, schema);
  return finder === place || finder === timeZone;
}

export function isContent(key: string, schema: Schema): boolean {
  return finderFor(key, schema) === content;
}

/** Values that the words clearly offer for this parameter, best first. */
export function stringsFor(
  key: string,
  schema: Schema,
  clues: Clues,
): string[] {
  const found = finderFor(key, schema)?.(clues, key) ?? [];
  return found.filter((value): value is string => Boolean(value));
}

/** Values for a tool's main parameter, when nothing clearly offers one. */
export function guessesFor(
  key: string,
  schema: Schema,
  clues: Clues,
): string[] {
  const { text, subject } = clues;
  const finder = finderFor(key, schema);
  const named = [...all(text, MARK), ...namesIn(text)];
  if (finder === place || finder === label) return named;
  if (finder && finder !== topic && finder !== content) return [];

  // What is left once the tool's own words are: "reverse the word hello".
  const own = [...subject, ...nameWords(key).map(stem)];
  const words = unpunctuated(text).split(' ');
  const isOwn = (word: string) => own.includes(stem(word.toLowerCase()));
  const rest = words.slice(words.findLastIndex(isOwn) + 1);
  const start = rest.findIndex((word) => !isStopWord(word) && word !== 'up');
  const left = start < 0 || CALLED.test(text) ? [] : rest.slice(start);

  const guesses = finder === content ? [] : [...named, ...placesIn(text)];
  return left.length > 0 ? [...guesses, left.join(' ')] : guesses;
}

/** The allowed values that the text mentions, in the order that it does. */
export function choicesIn(text: string, schema: Schema): unknown[] {
  const spaced = (words: string[]) => ` ${words.map(stem).join(' ')} `;
  const said = spaced(wordsOf(text));
  const position = (choice: unknown) =>
    said.indexOf(spaced(nameWords(String(choice))));

  return (schema.enum ?? [])
    .filter((choice) => position(choice) >= 0)
    .sort((a, b) => position(a) - position(b));
}
