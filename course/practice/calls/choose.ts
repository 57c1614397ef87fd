// Choosing a tool by its name and its description.

import { placesIn } from '../language/places.ts';
import { means, spellOut } from '../language/synonyms.ts';
import {
  keywords,
  nameWords,
  stem,
  wordSet,
  wordsOf,
} from '../language/words.ts';
import type { ChatFunction } from '../protocol.ts';

const stems = (list: string) => new Set([...wordSet(list)].map(stem));

/** Words that fit any tool, and so point to none. */
const EMPTY = stems(`
  get fetch check tell give return use call run tool current currently now
  today tomorrow right know want need like user given thing stuff data help`);
/** Verbs that say what to do, but not what to do it to. */
const ACTIONS = stems(`
  write save create add set update delete remove read open show list search
  find`);
const CHANGES = stems('write save create add set update delete remove');

/** Words that ask for nothing: "called weather", "have I saved". */
const ASIDE =
  /\b(called|named|titled|saying) \S+|\b(have|did) i \w+|(?<=\b(poem|haiku|story|song|joke|essay)s?) about .*/gi;

const isDeletion = (word: string) => means(word, stem('delete'));

/** What the tool is about: "note" for `read_note`, and "add" for `add`. */
export function subjectOf(tool: ChatFunction): string[] {
  const words = meaningful(nameWords(tool.name).join(' '));
  const nouns = words.filter((word) => !ACTIONS.has(word));
  return nouns.length > 0 ? nouns : words;
}

function meaningful(text: string): string[] {
  return keywords(text).filter((word) => !EMPTY.has(word));
}

/** How well the words fit the tool. Zero means that they do not ask for it. */
export function fit(text: string, tool: ChatFunction): number {
  const request = spellOut(text).replace(ASIDE, '');
  const words = wordsOf(request);
  const said = [...new Set(words.map(stem))];

  // "Add 2 and 3" speaks of numbers without the word.
  if (/\d \w+ \d/.test(request)) said.push(stem('numbers'));

  const says = (word: string) => said.some((each) => means(each, word));

  const name = nameWords(tool.name);
  const subject = subjectOf(tool);
  const action = name
    .map(stem)
    .find((word) => ACTIONS.has(word) && !subject.includes(word));
  if (action && !allows(said, action)) return 0;

  // Writing could replace what the user meant to add to.
  const isAddition = /\b(add|append) .+ to\b/i.test(request);
  if (isAddition && action && action !== stem('add')) return 0;

  const named = subject.filter(says);
  const described = describedBy(request, tool);
  if (named.length === 0 && described < 0.5) return 0;

  return (
    3 * named.length +
    described +
    (action && says(action) ? 1.5 : 0) +
    // Tells "notes" from "note", and the very word from its synonym.
    (name.some((w) => words.includes(w) && named.includes(stem(w))) ? 1 : 0)
  );
}

/** A change has to be asked for, and asking for one rules out a mere look. */
function allows(said: string[], action: string): boolean {
  if (said.some(isDeletion)) return isDeletion(action);
  if (CHANGES.has(action)) {
    const verb = isDeletion(action) ? action : stem('write');
    return said.some((word) => means(word, verb));
  }

  return !said.some((word) => CHANGES.has(word));
}

/** The share of the request's words that the description has too. */
function describedBy(request: string, tool: ChatFunction): number {
  const parameters = Object.keys(tool.parameters?.properties ?? {});
  const values = keywords([...parameters, ...placesIn(request)].join(' '));
  const isTelling = (word: string) =>
    !values.includes(word) && !ACTIONS.has(word) && !/^\d/.test(word);

  const description = meaningful(tool.description ?? '').filter(isTelling);
  const said = meaningful(request).filter(isTelling);
  const shared = said.filter((word) => description.some((d) => means(word, d)));

  // One shared word does not make "what is my name?" a job for a tool.
  if (shared.length < 2 && /\b(my|i)\b/i.test(request)) return 0;
  return shared.length / (said.length || 1);
}
