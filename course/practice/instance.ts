// Making up a value that fits a schema, from the prompt where it can.

import { choicesIn, isPlace, stringsFor } from './calls/strings.ts';
import { factsIn } from './language/facts.ts';
import { numbersIn } from './language/numbers.ts';
import { suggestPlace } from './language/suggest.ts';
import { nameWords, REACH, sentencesOf, stem } from './language/words.ts';
import type { Schema } from './protocol.ts';
import { acceptsNull, resolve, typeOf } from './schemas.ts';

/** Where in the instance a value goes. */
interface Spot {
  key: string;
  /** Its place in the nearest list, from 1, or 0 outside any. */
  position: number;
  depth: number;
}

const USUAL_LENGTH = 3;
const MAX_LENGTH = 100;
const MAX_VALUES = 50_000;
/** Past this depth lists are as short as allowed, so that recursion ends. */
const SHALLOW = 5;
const MAX_DEPTH = 40;

const FORMATS: Record<string, string> = {
  'date-time': '2000-01-01T12:00:00Z',
  date: '2000-01-01',
  time: '12:00:00Z',
  duration: 'PT1H',
  email: 'practice@example.com',
  hostname: 'practice.example.com',
  uri: 'https://example.com/practice',
  ipv4: '192.0.2.1',
  ipv6: '2001:db8::1',
  uuid: '00000000-0000-4000-8000-000000000000',
};

export function instanceOf(root: Schema, prompt: string): unknown {
  const text = prompt.slice(0, REACH);
  const numbers = numbersIn(text);
  let made = 0;

  function make(declared: Schema | undefined, spot: Spot): unknown {
    if (spot.depth > MAX_DEPTH || ++made > MAX_VALUES) {
      throw new Error('The schema asks for too large a value.');
    }
    if (spot.depth > SHALLOW && acceptsNull(declared)) return null;

    const schema = resolve(declared, root);
    const depth = spot.depth + 1;
    const own = nameWords(spot.key).map(stem);
    const labelled = numbers.find(({ beside }) =>
      beside.some((word) => own.includes(word)),
    );

    if (schema.enum) {
      const inTurn = Math.max(spot.position - 1, 0) % schema.enum.length;
      return choicesIn(text, schema)[0] ?? schema.enum[inTurn];
    }

    switch (typeOf(schema)) {
      case 'object':
        return Object.fromEntries(
          Object.entries(schema.properties ?? {})
            .filter(
              ([key]) => depth < SHALLOW || schema.required?.includes(key),
            )
            .map(([key, each]) => [key, make(each, { ...spot, key, depth })]),
        );

      case 'array': {
        const said = labelled ?? (spot.position ? undefined : numbers[0]);
        const wanted = depth > SHALLOW ? 0 : (said?.value ?? USUAL_LENGTH);
        const { minItems = 0, maxItems = MAX_LENGTH } = schema;
        const length = Math.max(minItems, Math.min(wanted, maxItems));

        return Array.from({ length }, (_, i) =>
          make(schema.items, { key: spot.key, position: i + 1, depth }),
        );
      }

      case 'number':
      case 'integer':
        return numberFor(schema, labelled?.value ?? (spot.position || 1));

      case 'string':
        return stringFor(schema, spot, text);

      case 'boolean':
        return schema.default ?? false;

      default:
        return null;
    }
  }

  return make(root, { key: 'value', position: 0, depth: 0 });
}

function numberFor(schema: Schema, wanted: number): number {
  const { minimum = -Infinity, maximum = Infinity } = schema;
  const { exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity } = schema;
  const low = Math.max(minimum, exclusiveMinimum);
  const high = Math.min(maximum, exclusiveMaximum);
  const step = schema.multipleOf ?? (typeOf(schema) === 'integer' ? 1 : 0);

  const within = Math.max(low, Math.min(wanted, high));
  const near = step ? Math.round(within / step) * step : within;
  const fits = (n: number) =>
    n >= low && n <= high && n !== exclusiveMinimum && n !== exclusiveMaximum;

  const nudge = step || 1;
  return [near, near + nudge, near - nudge].find(fits) ?? (low + high) / 2;
}

function stringFor(schema: Schema, spot: Spot, text: string): string {
  const formatted = FORMATS[schema.format ?? ''];
  if (formatted) return formatted;

  if (spot.position && isPlace(spot.key, {})) {
    return suggestPlace(text, spot.position);
  }

  const clues = { text, literals: [], subject: [], places: [] };
  const name = nameWords(spot.key).join(' ');
  const [topic] = stringsFor('topic', {}, clues);
  const madeUp = [
    `Practice ${name}`,
    spot.position || '',
    topic && `about ${topic.slice(0, 60)}`,
  ];

  // Only the name counts here: a description is too loose a guide to a value.
  const fact = sentencesOf(text)
    .flatMap((sentence) => factsIn(sentence))
    .find((each) => each.topic === name);
  const said = fact?.value ?? stringsFor(spot.key, {}, clues)[0];
  const value = (!spot.position && said) || madeUp.filter(Boolean).join(' ');

  return value.padEnd(schema.minLength ?? 0, '.').slice(0, schema.maxLength);
}
