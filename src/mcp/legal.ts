// MCP allows names and schemas that providers refuse, and one such tool would
// fail every request.

import { createHash } from 'node:crypto';
import { isObject } from '../text/json.ts';
import type { JSONSchema } from '../types.ts';

/**
 * `server__tool`, in at most 64 of the characters that every provider takes.
 * It depends on nothing else, so a call that waits for approval still means
 * the same tool after a restart, whichever servers are up by then.
 */
export function legalName(server: string, tool: string): string {
  const name = `${server}__${tool}`;

  const splitsOneWay = name.indexOf('__') === server.length;
  if (splitsOneWay && /^[a-z][\w-]{0,63}$/i.test(name)) return name;

  const pair = JSON.stringify([server, tool]);
  const hash = createHash('sha256').update(pair).digest('hex').slice(0, 8);
  const plain = name.replace(/^[^a-z]|[^\w-]/gi, '_');

  return `${plain.slice(0, 55)}_${hash}`;
}

const types = 'object array string number integer boolean null'.split(' ');
const choices = ['anyOf', 'oneOf', 'allOf'];
const lists = [...choices, 'prefixItems'];
const maps = ['properties', 'patternProperties', '$defs', 'definitions'];
const singles = ['items', 'additionalProperties', 'not', 'if', 'then', 'else'];

/** A tool's schema, mended. Throws if it is past mending. */
export function legalSchema(source: JSONSchema): JSONSchema {
  const root = mend(source, source);
  const schema: JSONSchema = { ...root, type: 'object' };

  // The top must be a plain object, so it takes the properties of all that it
  // could be. The server still checks each call against the real schema.
  const parts = partsOf(root, root, new Set());
  const properties = parts.flatMap((part) =>
    Object.entries(part.properties ?? {}),
  );

  const merged = new Map<string, unknown>();
  for (const [name, part] of properties) {
    merged.set(
      name,
      merged.has(name) ? { anyOf: [merged.get(name), part] } : part,
    );
  }

  for (const key of [...choices, 'enum', 'not', '$ref', '$schema']) {
    delete schema[key];
  }
  return { ...schema, properties: Object.fromEntries(merged) };
}

function mend(source: unknown, root: JSONSchema): JSONSchema {
  // `true` is the schema that anything fits.
  if (typeof source === 'boolean') return {};
  if (!isObject(source)) throw new Error('part of its schema is no schema');

  const schema = { ...source };
  const inner = (part: unknown): JSONSchema => mend(part, root);

  for (const key of ['required', 'enum', ...lists]) {
    if (!Array.isArray(schema[key])) delete schema[key];
  }
  // The old way to write a tuple.
  if (Array.isArray(schema.items)) schema.items = { anyOf: schema.items };

  for (const [key, value] of Object.entries(schema)) {
    if (lists.includes(key)) schema[key] = (value as unknown[]).map(inner);
    if (singles.includes(key) && isObject(value)) schema[key] = inner(value);
    if (!maps.includes(key)) continue;

    schema[key] = Object.fromEntries(
      Object.entries(value ?? {}).map(([name, part]) => [name, inner(part)]),
    );
  }

  const own = [schema.type ?? []].flat();
  const unknown = own.find((type) => !types.includes(type as string));
  if (unknown !== undefined) {
    throw new Error(`its schema has the type ${JSON.stringify(unknown)}`);
  }
  if ('$ref' in schema) follow(schema.$ref, root);

  if (own.includes('array') && !isObject(schema.items)) schema.items = {};
  if (own.includes('object')) schema.properties ??= {};

  return schema;
}

/** A schema, and all that it stands for through choices and references. */
function partsOf(
  schema: JSONSchema,
  root: JSONSchema,
  seen: Set<JSONSchema>,
): JSONSchema[] {
  if (seen.has(schema)) return [];
  seen.add(schema);

  const inner = choices.flatMap((key) => (schema[key] ?? []) as JSONSchema[]);
  if ('$ref' in schema) inner.push(follow(schema.$ref, root));

  return [schema, ...inner.flatMap((part) => partsOf(part, root, seen))];
}

function follow(reference: unknown, root: JSONSchema): JSONSchema {
  const [start, ...steps] = decodeURIComponent(String(reference)).split('/');

  let part: unknown = start === '#' ? root : undefined;
  for (const step of steps) {
    part = Object(part)[step.replaceAll('~1', '/').replaceAll('~0', '~')];
  }

  if (isObject(part)) return part;
  throw new Error(`its schema refers to ${reference}, which is not in it`);
}
