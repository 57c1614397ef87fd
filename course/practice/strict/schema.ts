// The part of JSON Schema that OpenAI takes, and strict mode's smaller part.

import { isObject } from '../protocol.ts';

type Node = Record<string, unknown>;

interface Place {
  node: Node;
  path: string[];
  /** How many objects it lies in, counting itself. */
  depth: number;
}

const TYPES = 'object array string number integer boolean null'.split(' ');
const STRICT_FORMATS =
  'date-time time date duration email hostname ipv4 ipv6 uuid'.split(' ');
const NOT_STRICT = `allOf oneOf not if then else patternProperties propertyNames
  prefixItems uniqueItems contains dependentRequired dependentSchemas
  minProperties maxProperties unevaluatedProperties`.split(/\s+/);

/** What is wrong with this schema, in OpenAI's words. */
export function schemaFault(root: Node, strict: boolean): string | undefined {
  if (root.type !== 'object') {
    const type = typeof root.type === 'string' ? root.type : 'None';
    return (
      `schema must be a JSON Schema of 'type: "object"', ` +
      `got 'type: "${type}"'.`
    );
  }

  const places = placesIn(root);
  for (const { node, path } of places) {
    const isRoot = path.length === 0;
    const reason =
      plainFault(node, isRoot) ?? (strict && strictFault(node, isRoot));
    if (reason) return `In context=${tuple(path)}, ${reason}`;
  }

  return strict ? sizeFault(places) : undefined;
}

/** The schema and every schema within it, outermost first. */
function placesIn(root: Node): Place[] {
  const places: Place[] = [{ node: root, path: [], depth: 1 }];

  for (const { node, path, depth } of places) {
    const add = (child: unknown, ...steps: string[]) => {
      if (!isObject(child)) return;
      const deeper = depth + (hasType(child, 'object') ? 1 : 0);
      places.push({ node: child, path: [...path, ...steps], depth: deeper });
    };

    add(node.items, 'items');
    for (const key of [
      'properties',
      'anyOf',
      'oneOf',
      '$defs',
      'definitions',
    ]) {
      for (const [name, child] of Object.entries(node[key] ?? {})) {
        add(child, key, name);
      }
    }
  }

  return places;
}

function hasType(node: Node, type: string): boolean {
  return [node.type].flat().includes(type);
}

function plainFault(node: Node, isRoot: boolean): string | undefined {
  for (const type of [node.type ?? []].flat()) {
    if (!TYPES.some((known) => known === type)) {
      return `${JSON.stringify(type)} is not a valid type.`;
    }
  }

  for (const key of ['required', 'enum', 'anyOf', 'oneOf', 'allOf']) {
    if (node[key] !== undefined && !Array.isArray(node[key])) {
      return `'${key}' is not of type 'array'.`;
    }
  }

  if (isRoot && !isObject(node.properties)) {
    return 'object schema missing properties.';
  }

  if (hasType(node, 'array') && node.items === undefined) {
    return 'array schema missing items.';
  }
}

function strictFault(node: Node, isRoot: boolean): string | undefined {
  const banned = isRoot ? [...NOT_STRICT, 'anyOf'] : NOT_STRICT;
  const keyword = banned.find((key) => key in node);
  if (keyword) return `'${keyword}' is not permitted.`;

  if (!node.type && !node.anyOf && !node.$ref) {
    return "schema must have a 'type' key.";
  }

  const { format } = node;
  if (typeof format === 'string' && !STRICT_FORMATS.includes(format)) {
    return `'${format}' is not a valid format.`;
  }

  if (!hasType(node, 'object')) return;

  if (node.additionalProperties !== false) {
    return "'additionalProperties' is required to be supplied and to be false.";
  }

  const required = new Set((node.required ?? []) as unknown[]);
  const missing = keysOf(node).find((key) => !required.has(key));
  if (missing === undefined) return;

  return (
    "'required' is required to be supplied and to be an array including " +
    `every key in properties. Missing '${missing}'.`
  );
}

function sizeFault(places: Place[]): string | undefined {
  const keys = places.flatMap(({ node }) => keysOf(node));
  const values = places.flatMap(({ node }) => node.enum ?? []);
  const depth = places.reduce((most, { depth }) => Math.max(most, depth), 0);
  const words = [...keys, ...values].filter((word) => typeof word === 'string');

  const sizes: [string, number, number][] = [
    ['properties', keys.length, 5000],
    ['levels of nesting', depth, 10],
    ['enum values', values.length, 1000],
    ['characters of names and values', words.join('').length, 120_000],
  ];

  for (const [what, size, limit] of sizes) {
    if (size > limit) return `${size} ${what} exceeds limit of ${limit}.`;
  }
}

function keysOf(node: Node): string[] {
  return Object.keys(node.properties ?? {});
}

/** OpenAI prints the path as a Python tuple. */
function tuple(path: string[]): string {
  const items = path.map((step) => `'${step}'`).join(', ');
  return path.length === 1 ? `(${items},)` : `(${items})`;
}
