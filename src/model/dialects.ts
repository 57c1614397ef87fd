// Two providers refuse a whole request for JSON Schema that the others take.

import type { JSONSchema } from '../types.ts';
import { fixedCopy, type Reword } from './fixedTool.ts';

const dialects: Record<string, Reword> = {
  groq: withoutEmptyRequired,
  gemini: withOneType,
};

/** The tools, with their schemas put in a way that this provider takes. */
export function inDialect<Tool extends object>(
  tools: Tool[],
  provider: string,
): Tool[] {
  const reword = dialects[provider];
  if (!reword) return tools;

  return tools.map((tool) => fixedCopy(tool, reword));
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
