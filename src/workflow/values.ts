import * as z from 'zod';
import { AgentError } from '../errors.ts';
import type { JSONSchema } from '../types.ts';

/** The value as the schema reads it. Throws if it does not fit. */
export async function mustFit<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what: string,
): Promise<z.output<Schema>> {
  const result = await schema.safeParseAsync(value);
  if (result.success) return result.data;

  throw new AgentError(
    `${what} does not fit.\n${z.prettifyError(result.error)}`,
  );
}

/** Tells a person, or a form, what must be given to fit the schema. */
export function jsonSchemaOf(schema: z.ZodType): JSONSchema {
  return z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
}

/**
 * The value as it would come back from storage. Going on with this copy makes
 * a run behave the same whether or not it was ever stopped. What JSON would
 * quietly change, such as a Date or NaN, is refused.
 */
export function plainData<T>(value: T): T {
  if (value === undefined) return value;

  return JSON.parse(JSON.stringify(value, refuseOddities));
}

function refuseOddities(this: Record<string, unknown>, key: string): unknown {
  // The replacer's own argument has been through `toJSON`, which hides a Date.
  const value = this[key];
  const isLeftOut = value === undefined && !Array.isArray(this);
  if (isLeftOut || isJson(value)) return value;

  const what = value instanceof Object ? value.constructor.name : typeof value;
  throw new AgentError(
    `${key ? `"${key}"` : 'The value'} is not plain JSON data ` +
      `(${typeof value === 'number' ? value : what}). Pass only text, ` +
      'finite numbers, booleans, null, arrays and plain objects.',
  );
}

function isJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value === 'string' || typeof value === 'boolean') return true;
  if (typeof value !== 'object') return false;
  if (value === null || Array.isArray(value)) return true;

  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
}
