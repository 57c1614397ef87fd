// Finding places and names in a sentence.

import { CITIES, type City, isIn } from '../cities.ts';
import { fold, isStopWord, wordSet, wordsOf } from './words.ts';

const NEVER_A_NAME = wordSet(`
  today tonight tomorrow now right currently later next instead like thanks
  morning afternoon evening moment general total detail degrees celsius
  fahrenheit monday tuesday wednesday thursday friday saturday sunday weather
  time called named saying using going look looking`);

const WORD = /^\p{L}[\p{L}'/_-]*$/u;
const isCapitalised = (word: string) => /^\p{Lu}/u.test(word);

function couldBeName(word: string): boolean {
  const [first = ''] = fold(word).split("'");
  return WORD.test(word) && !isStopWord(first) && !NEVER_A_NAME.has(first);
}

function cityNamed(name: string): City | undefined {
  const [city = '', country] = name.split(', ');
  return CITIES.find(
    (known) =>
      fold(known.name) === fold(city) && (!country || isIn(known, country)),
  );
}

/** The places that follow a word such as "in", or else any known cities. */
export function placesIn(text: string): string[] {
  const places = [...text.matchAll(/\b(in|for|at|of|near|about) /gi)].flatMap(
    ({ 0: lead, index }) =>
      listAt(text.slice(index + lead.length)).filter(
        // Without a capital, only "in" is sign enough of an unknown place.
        (place) => isCapitalised(place) || /in/i.test(lead) || cityNamed(place),
      ),
  );

  const found = places.length > 0 ? places : knownCitiesIn(text);
  return [...new Set(found.map(capitalise))];
}

/** Runs of capitalised words, other than the word that starts a sentence. */
export function namesIn(text: string): string[] {
  const runs = text.match(/(?<=[^.!?] )\p{Lu}[\p{L}-]*( \p{Lu}[\p{L}-]*)*/gu);
  return (runs ?? []).flatMap((run) => leadingName(run) || []);
}

/** Reads "Oslo, Lima and New York" from the start of the text. */
function listAt(text: string): string[] {
  const parts = text.split(/(,? (?:and|or|&|vs) |, )/);
  const places: string[] = [];

  for (let i = 0; i < parts.length; i += 2) {
    const item = (parts[i] ?? '').replace(/^the (?=\p{Lu})/u, '');
    const name = leadingName(item);
    if (!name) break;

    // In "Paris, France" the comma does not start another place.
    const isRegion =
      parts[i - 1] === ', ' &&
      !cityNamed(name) &&
      (parts.length === i + 1 || CITIES.some((city) => isIn(city, name)));
    places.push(isRegion ? `${places.pop()}, ${name}` : name);

    if (item.length > name.length) break;
  }

  return places;
}

function leadingName(text: string): string {
  const words: string[] = [];

  for (const word of text.split(/ |(?=[?!:;,)]|\.$|(?<!\bSt)\. )/, 4)) {
    const isLowerAfterCapital =
      isCapitalised(words[0] ?? '') && !/^(\p{Lu}|de$)/u.test(word);
    if (isLowerAfterCapital || !(couldBeName(word) || word === 'St.')) break;
    words.push(word);
  }

  return words.join(' ').replace(/'s$/, '');
}

function knownCitiesIn(text: string): string[] {
  const words = ` ${wordsOf(text).join(' ')} `;
  const position = (name: string) => words.indexOf(` ${fold(name)} `);

  return CITIES.map(({ name }) => name)
    .filter((name) => position(name) >= 0)
    .sort((a, b) => position(a) - position(b));
}

function capitalise(place: string): string {
  return place.replace(/(?<=^| )(?!de )\p{Ll}/gu, (c) => c.toUpperCase());
}

/** An unknown place stays as it is, so that the tool can say it is unknown. */
export function timeZoneOf(place: string): string {
  if (/^(utc|gmt)$/i.test(place)) return 'UTC';

  const ending = `/${fold(place).replaceAll(' ', '_')}`;
  const inCountry = CITIES.filter((city) => isIn(city, place));
  const [zone, ...otherZones] = new Set(inCountry.map((c) => c.timeZone));

  return (
    cityNamed(place)?.timeZone ??
    Intl.supportedValuesOf('timeZone').find((z) => fold(z).endsWith(ending)) ??
    (zone && otherZones.length === 0 ? zone : place)
  );
}
