import { zodFunction } from 'openai/helpers/zod';
import * as z from 'zod';
import type { JSONSchema, ToolDefinition } from '../types.ts';

const strictFormats = new Set([
  ...['date-time', 'time', 'date', 'duration', 'email'],
  ...['hostname', 'ipv4', 'ipv6', 'uuid'],
]);

/**
 * In strict mode the provider makes sure that arguments fit the schema, but it
 * takes only some schemas: no `.optional()`, `.default()` or `.url()`.
 */
export function fitsStrictMode(parameters: z.ZodType): boolean {
  try {
    const definition = zodFunction({ name: 'trial', parameters });
    return isStrict(definition.function.parameters ?? {});
  } catch {
    return false;
  }
}

/** Like `zodFunction`, for the schemas that strict mode refuses. */
export function looseFunction(tool: {
  name: string;
  description: string;
  parameters: z.ZodType;
}): ToolDefinition {
  const { name, description } = tool;
  const parameters = z.toJSONSchema(tool.parameters, {
    target: 'draft-7',
    io: 'input',
  });

  return { type: 'function', function: { name, description, parameters } };
}

function isStrict(schema: JSONSchema): boolean {
  if ('default' in schema) return false;
  if (schema.format && !strictFormats.has(String(schema.format))) return false;

  const inner = [
    Object.values(schema.properties ?? {}),
    Object.values(schema.definitions ?? {}),
    schema.anyOf ?? [],
    schema.items ?? [],
  ];
  return (inner.flat() as JSONSchema[]).every(isStrict);
}
