// Filling a tool's arguments from the user's words, as its schema directs.

import { reveal } from '../language/literals.ts';
import { type NumberSaid, numbersIn } from '../language/numbers.ts';
import { nameWords, REACH, stem, wordsOf } from '../language/words.ts';
import type { Schema } from '../protocol.ts';
import { acceptsNull, propertiesOf, resolve, typeOf } from '../schemas.ts';
import {
  type Clues,
  choicesIn,
  guessesFor,
  isContent,
  isPlace,
  REFERS_BACK,
  stringsFor,
} from './strings.ts';

export interface Filled {
  args: Record<string, unknown>;
  /** The required parameters that the words give no value for. */
  missing: string[];
}

/** The clues, and what is left of them as parameters take their share. */
interface Supply extends Clues {
  root: Schema;
  numbers: NumberSaid[];
  taken: Set<unknown>;
}

const MAX_DEPTH = 4;

/** One set of arguments, or one for each place that the words name. */
export function fillArguments(root: Schema, clues: Clues): Filled[] {
  const numbers = numbersIn(clues.text);
  const carried = /^-?\d+(\.\d+)?$|(?<=^- \w+: )-?[\d.]+$/;
  const [result] = carried.exec(clues.previous ?? '') ?? [];
  if (result && REFERS_BACK.test(clues.text)) {
    numbers.unshift({ value: Number(result), beside: [] });
  }

  const supply = { ...clues, root, numbers, taken: new Set() };
  const filled = fillObject(root, supply, 0);

  const [only, another] = propertiesOf(root, root).filter(
    ([key, schema]) => isText(schema) && isPlace(key, schema),
  );
  const places = only && !another ? stringsFor(...only, clues) : [];
  if (!only || places.length < 2) return [filled];

  return [...new Set(places)].map((place) => ({
    ...filled,
    args: { ...filled.args, [only[0]]: place },
  }));
}

function isText(schema: Schema): boolean {
  return typeOf(schema) === 'string' && !schema.enum;
}

function fillObject(object: Schema, supply: Supply, depth: number): Filled {
  const properties = propertiesOf(object, supply.root);
  const isRequired = (key: string) => object.required?.includes(key);
  const isNullable = (key: string) => acceptsNull(object.properties?.[key]);

  // Clear matches go first, so that a guess cannot take another's value.
  const values = new Map<string, unknown>();
  for (const [key, schema] of properties) {
    values.set(key, clearValue(key, schema, supply, depth));
  }

  const filled: Filled = { args: {}, missing: [] };
  for (const [key, schema] of properties) {
    const isNeeded = Boolean(isRequired(key)) && !isNullable(key);
    const value =
      values.get(key) ??
      guess(key, schema, supply, isNeeded) ??
      answered(key, schema, supply);

    if (value !== undefined) filled.args[key] = value;
    else if (isNeeded) filled.missing.push(key);
    else if (isRequired(key)) filled.args[key] = null;
  }

  return filled;
}

function clearValue(
  key: string,
  schema: Schema,
  supply: Supply,
  depth: number,
): unknown {
  if (schema.enum) return takeChoice(key, schema, supply);
  const own = nameWords(key).map(stem);

  switch (typeOf(schema)) {
    case 'string':
      return takeString(stringsFor(key, schema, supply), supply);

    case 'number':
    case 'integer':
      return takeNumber(supply, ({ beside }) =>
        beside.some((word) => own.includes(word)),
      );

    case 'boolean': {
      const said = wordsOf(supply.text).map(stem);
      const at = said.findIndex((w) => w.length > 2 && own.includes(w));
      const lead = said.slice(Math.max(at - 2, 0), at).join(' ');
      return at < 0 ? undefined : !/\b(no|not|without|t|non)\b/.test(lead);
    }

    case 'object': {
      if (depth >= MAX_DEPTH) return;
      const { args, missing } = fillObject(schema, supply, depth + 1);
      return missing.length === 0 ? args : undefined;
    }
  }
}

function guess(
  key: string,
  schema: Schema,
  supply: Supply,
  isNeeded: boolean,
): unknown {
  const type = typeOf(schema);
  const fallback = isNeeded ? schema.default : undefined;

  if (schema.enum) return schema.enum.length === 1 ? schema.enum[0] : fallback;
  if (type === 'number' || type === 'integer') {
    return takeNumber(supply, () => true) ?? fallback;
  }
  if (type === 'array') return takeList(key, schema, supply) ?? fallback;

  if (!isNeeded) return;
  if (type === 'boolean') return fallback ?? false;
  if (type !== 'string') return fallback;

  const used = [...supply.taken].filter((value) => typeof value === 'string');
  const unused = guessesFor(key, schema, supply).filter(
    (value) => !used.some((text) => text.includes(value)),
  );
  return fallback ?? takeString(unused, supply);
}

function answered(key: string, schema: Schema, supply: Supply): unknown {
  const text = supply.answers?.get(key);
  if (text === undefined) return;
  if (isText(schema)) return answerAsString(key, schema, { ...supply, text });

  const words = text.slice(0, REACH);
  const fresh = { ...supply, text: words, numbers: numbersIn(words) };
  return clearValue(key, schema, fresh, 0) ?? guess(key, schema, fresh, true);
}

function answerAsString(key: string, schema: Schema, clues: Clues): string {
  if (isContent(key, schema)) return reveal(clues.text, []);

  const text = clues.text.slice(0, REACH).replace(/[.!]$/, '');
  return reveal(stringsFor(key, schema, { ...clues, text })[0] ?? text, []);
}

function take<T>(values: T[], { taken }: Supply): T | undefined {
  const value = values.find((each) => !taken.has(each));
  if (value !== undefined) taken.add(value);
  return value;
}

function takeString(values: string[], supply: Supply): string | undefined {
  const value = take(values, supply);
  return value && reveal(value, supply.literals);
}

function takeNumber(
  supply: Supply,
  fits: (said: NumberSaid) => boolean,
): number | undefined {
  return take(supply.numbers.filter(fits), supply)?.value;
}

function takeChoice(key: string, schema: Schema, supply: Supply): unknown {
  // In "to EUR from USD", the parameter's name says which is meant.
  const pointedAt = choicesIn(
    stringsFor(key, schema, supply).join(' '),
    schema,
  );
  return take([...pointedAt, ...choicesIn(supply.text, schema)], supply);
}

function takeList(
  key: string,
  schema: Schema,
  supply: Supply,
): unknown[] | undefined {
  const item = resolve(schema.items, supply.root);
  const type = typeOf(item);
  let list: unknown[] = [];

  if (item.enum) {
    list = choicesIn(supply.text, item);
  } else if (type === 'number' || type === 'integer') {
    const left = supply.numbers.filter((said) => !supply.taken.has(said));
    list = left.map(({ value }) => value);
  } else if (type === 'string' && isPlace(key, item)) {
    list = stringsFor(key, item, supply);
  } else if (type === 'string') {
    const words = guessesFor(key, item, supply).at(-1) ?? '';
    const listed = reveal(words.replace(/^.*saying /, ''), supply.literals);
    list = listed.split(/,? (?:and|or) |, ?/).filter(Boolean);
  }

  return list.length > 0 ? list : undefined;
}
