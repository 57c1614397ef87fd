import * as z from 'zod';
import { messageOf } from '../errors.ts';
import { firstCharacters } from '../text/plain.ts';
import type { LLM, LLMRequest } from '../types.ts';
import { ModelError } from './errors.ts';
import { wireSchema } from './schema.ts';

export type Format = NonNullable<LLMRequest['format']>;

export type Reading<T> =
  | { ok: true; object: T }
  /** `problem` is worded so that the model can act on it. */
  | { ok: false; problem: string };

/** A zod schema as a request's `format`: strict, if strict mode takes it. */
export function formatOf(schema: z.ZodType, name = 'reply'): Format {
  const format = wireSchema(schema);

  if (format.schema.type !== 'object') {
    throw new TypeError(
      'Providers take only an object at the top of a schema. ' +
        'Wrap it: z.object({ value: ... }).',
    );
  }
  return { ...format, name: name.replace(/[^\w-]/g, '_').slice(0, 64) };
}

/**
 * A system prompt that spells the format out. Anthropic ignores
 * `response_format`, and llama.cpp enforces it without showing it to the model.
 */
export function askForJson(format: Format, system?: string): string {
  const { $schema: _, ...schema } = format.schema;
  const request =
    'Reply with one JSON object and nothing else. It must fit this schema:\n' +
    JSON.stringify(schema);

  return system ? `${system}\n\n${request}` : request;
}

/**
 * DeepSeek and some of Groq's models refuse a request that has a format. This
 * asks them again without it, which leaves the system prompt to do the job.
 */
export function withOptionalFormat(llm: LLM): LLM {
  return async (request) => {
    try {
      return await llm(request);
    } catch (error) {
      if (!(error instanceof ModelError && error.kind === 'format'))
        throw error;

      return llm({ ...request, format: undefined });
    }
  };
}

/** Finds the JSON in a reply, and checks it against the schema. */
export async function readObject<T>(
  schema: z.ZodType<T>,
  text: string | null,
): Promise<Reading<T>> {
  let value: unknown;
  try {
    value = JSON.parse(jsonIn(text ?? ''));
  } catch (error) {
    return { ok: false, problem: `That is not JSON: ${messageOf(error)}` };
  }

  const result = await schema.safeParseAsync(value);
  if (result.success) return { ok: true, object: result.data };

  const problem = firstCharacters(z.prettifyError(result.error), 2000);
  return { ok: false, problem };
}

// A model that is not held to JSON likes to put words or a code fence round it.
// A JSON string has no raw line break, so a fence inside one never matches.
function jsonIn(text: string): string {
  const inner = /```(?:json)?\r?\n(.*?)\n```/is.exec(text)?.[1] ?? text;
  if (inner.trimStart().startsWith('[')) return inner;

  const start = inner.indexOf('{');
  const end = inner.lastIndexOf('}');
  return start >= 0 && end > start ? inner.slice(start, end + 1) : inner;
}
