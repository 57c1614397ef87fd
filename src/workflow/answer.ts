// Making sense of what a person answered.

import * as z from 'zod';
import { isObject, parseJson } from '../text/json.ts';
import type { Pending } from '../types.ts';

/** One question, at one place in one run. */
export interface Question {
  /** The key of its answer in `decisions`. */
  id: string;
  /** Checks what the person gave. */
  read(given: unknown): Promise<Reading>;
  /** What to show the person, led by the problem with their last answer. */
  pending(problem?: string): Pending;
}

export type Reading =
  { ok: true; answer: unknown } | { ok: false; problem: string };

/** Finds a way to read what was given that fits the schema and the check. */
export async function readAnswer<Schema extends z.ZodType>(
  given: unknown,
  schema: Schema,
  check: (answer: z.output<Schema>) => string | undefined,
): Promise<Reading> {
  let misfit = '';

  for (const answer of readingsOf(given, schema)) {
    const result = await schema.safeParseAsync(answer);
    if (!result.success) {
      misfit = z.prettifyError(result.error);
      continue;
    }

    const problem = check(result.data);
    return problem ? { ok: false, problem } : { ok: true, answer };
  }

  return { ok: false, problem: `That answer does not fit.\n${misfit}` };
}

/** A person types `2` where a program would send `{ "choice": 2 }`. */
function readingsOf(given: unknown, schema: z.ZodType): unknown[] {
  const keys = schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  const onlyKey = keys.length === 1 ? keys[0] : undefined;

  const values = typeof given === 'string' ? meaningsOf(given.trim()) : [given];
  const object = values.find(isObject);

  if (object && keys.length > 0) return [object];
  return onlyKey ? values.map((value) => ({ [onlyKey]: value })) : values;
}

/** Typed text, and the value that it spells, if any. */
function meaningsOf(text: string): unknown[] {
  if (/^(y|yes|n|no)$/i.test(text)) return [text, /^y/i.test(text)];

  const value = parseJson(text);
  return value === undefined ? [text] : [text, value];
}
