import { zodFunction } from 'openai/helpers/zod';
import * as z from 'zod';
import type { JSONSchema, ToolDefinition } from '../types.ts';

const strictFormats = new Set([
  ...['date-time', 'time', 'date', 'duration', 'email'],
  ...['hostname', 'ipv4', 'ipv6', 'uuid'],
]);
const mostChoices = 1000;

/**
 * In strict mode the provider makes sure that arguments fit the schema, but it
 * takes only some schemas: no `.optional()`, `.default()` or `.url()`.
 */
export function fitsStrictMode(parameters: z.ZodType): boolean {
  return strictSchema(parameters) !== undefined;
}

/** Like `zodFunction`, for the schemas that strict mode refuses. */
export function looseFunction(tool: {
  name: string;
  description: string;
  parameters: z.ZodType;
}): ToolDefinition {
  const { name, description } = tool;
  const parameters = looseSchema(tool.parameters);

  return { type: 'function', function: { name, description, parameters } };
}

/** Gives back checked arguments, or throws an error that a model can act on. */
export function checkArguments(parameters: z.ZodType, args: unknown): unknown {
  const result = parameters.safeParse(args);
  if (result.success) return result.data;

  throw new Error(`Wrong arguments.\n${z.prettifyError(result.error)}`);
}

/** A zod schema as JSON Schema: strict, if strict mode takes it. */
export function wireSchema(source: z.ZodType): {
  schema: JSONSchema;
  strict: boolean;
} {
  const schema = strictSchema(source);

  return { schema: schema ?? looseSchema(source), strict: Boolean(schema) };
}

function strictSchema(parameters: z.ZodType): JSONSchema | undefined {
  try {
    const definition = zodFunction({ name: 'trial', parameters });
    const schema = definition.function.parameters ?? {};
    return isStrict(schema) ? schema : undefined;
  } catch {
    return undefined;
  }
}

function looseSchema(source: z.ZodType): JSONSchema {
  return z.toJSONSchema(source, { target: 'draft-7', io: 'input' });
}

function isStrict(root: JSONSchema): boolean {
  const parts = partsOf(root);
  const choices = parts.flatMap((part) => part.enum ?? []);

  return choices.length <= mostChoices && parts.every(isStrictPart);
}

function isStrictPart(part: JSONSchema): boolean {
  const { type, anyOf, $ref, format } = part;
  if ('default' in part || !(type ?? anyOf ?? $ref)) return false;

  return !format || strictFormats.has(String(format));
}

/** A schema and every schema inside it. */
function partsOf(schema: JSONSchema): JSONSchema[] {
  const inner = [
    Object.values(schema.properties ?? {}),
    Object.values(schema.definitions ?? {}),
    schema.anyOf ?? [],
    schema.items ?? [],
  ];
  return [schema, ...(inner.flat() as JSONSchema[]).flatMap(partsOf)];
}
