// Two providers refuse a whole request for JSON Schema that the others take.

import { isObject } from '../text/json.ts';
import type { JSONSchema } from '../types.ts';

const dialects: Record<string, (schema: JSONSchema) => JSONSchema> = {
  groq: withoutEmptyRequired,
  gemini: withOneType,
};

/** The tools, with their schemas put in a way that this provider takes. */
export function inDialect<Tool>(tools: Tool[], provider: string): Tool[] {
  const reword = dialects[provider];
  if (!reword) return tools;

  // A reviver visits every object, however deep it lies.
  return JSON.parse(JSON.stringify(tools), (_key, value) =>
    isObject(value) ? reword(value) : value,
  );
}

/** zod writes `required: []` for a tool with no arguments. */
function withoutEmptyRequired(schema: JSONSchema): JSONSchema {
  const { required, ...rest } = schema;

  return Array.isArray(required) && required.length === 0 ? rest : schema;
}

/** zod writes `type: ['string', 'null']` for `.nullable()`. */
function withOneType(schema: JSONSchema): JSONSchema {
  const { type: types, ...rest } = schema;
  if (!Array.isArray(types)) return schema;

  return { anyOf: types.map((type) => ({ type })), ...rest };
}
