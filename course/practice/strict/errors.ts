// The refusals that OpenAI words alike for every field.

import { type ApiError, isObject } from '../protocol.ts';

/** Nothing, when all is well. */
export type Refusal = ApiError | undefined;

export function invalid(
  message: string,
  param: string | null = null,
  code: string | null = null,
): ApiError {
  return { message, type: 'invalid_request_error', param, code };
}

export function firstRefusal<T>(
  items: T[],
  check: (item: T, index: number) => Refusal,
): Refusal {
  for (const [index, item] of items.entries()) {
    const refusal = check(item, index);
    if (refusal) return refusal;
  }
}

export function wrongType(
  value: unknown,
  path: string,
  expected: string,
): ApiError {
  if (value === undefined) {
    const message = `Missing required parameter: '${path}'.`;
    return invalid(message, path, 'missing_required_parameter');
  }

  return invalid(
    `Invalid type for '${path}': expected ${expected}, ` +
      `but got ${kindOf(value)} instead.`,
    path,
    'invalid_type',
  );
}

function kindOf(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'an array';
  return isObject(value) ? 'an object' : `a ${typeof value}`;
}

export function checkOneOf(
  value: unknown,
  path: string,
  allowed: string[],
): Refusal {
  if (typeof value !== 'string') return wrongType(value, path, 'a string');
  if (allowed.includes(value)) return;

  const list = allowed.map((name) => `'${name}'`).join(', ');
  const message = `Invalid value: '${value}'. Supported values are: ${list}.`;
  return invalid(message, path, 'invalid_value');
}

export function checkKeys(
  value: Record<string, unknown>,
  path: string,
  allowed: string[],
): Refusal {
  const key = Object.keys(value).find(
    (key) => value[key] !== undefined && !allowed.includes(key),
  );
  if (key === undefined) return;

  const param = path ? `${path}.${key}` : key;
  return invalid(`Unknown parameter: '${param}'.`, param, 'unknown_parameter');
}

/** An array that is neither empty nor too long, and whose items all pass. */
export function checkList(
  value: unknown,
  path: string,
  check: (item: unknown, path: string, index: number) => Refusal,
  max = Infinity,
): Refusal {
  if (!Array.isArray(value)) return wrongType(value, path, 'an array');

  return (
    checkLength('array', value.length, path, max) ??
    firstRefusal(value, (item, i) => check(item, `${path}[${i}]`, i))
  );
}

/** A string that is neither empty nor too long. */
export function checkString(
  value: unknown,
  path: string,
  max = Infinity,
): Refusal {
  if (typeof value !== 'string') return wrongType(value, path, 'a string');
  return checkLength('string', value.length, path, max);
}

function checkLength(
  kind: 'array' | 'string',
  length: number,
  path: string,
  max: number,
): Refusal {
  const one = kind === 'array' ? 'an array' : 'a string';

  if (length === 0) {
    return invalid(
      `Invalid '${path}': empty ${kind}. Expected ${one} with minimum ` +
        `length 1, but got an empty ${kind} instead.`,
      path,
      `empty_${kind}`,
    );
  }

  if (length > max) {
    return invalid(
      `Invalid '${path}': ${kind} too long. Expected ${one} with maximum ` +
        `length ${max}, but got ${one} with length ${length} instead.`,
      path,
      `${kind}_above_max_length`,
    );
  }
}

/** The name of a tool or of a response format. */
export function checkName(value: unknown, path: string, max = 64): Refusal {
  const refusal = checkString(value, path, max);
  if (refusal || /^[a-zA-Z0-9_-]+$/.test(String(value))) return refusal;

  return invalid(
    `Invalid '${path}': string does not match pattern. Expected a string ` +
      "that matches the pattern '^[a-zA-Z0-9_-]+$'.",
    path,
    'invalid_value',
  );
}
