// Reading a JSON Schema.

import { isObject, type Schema } from './protocol.ts';

const MAX_HOPS = 20;

/** Follows references and takes the first branch of a union that is not null. */
export function resolve(schema: unknown, root: Schema, hops = 0): Schema {
  if (!isObject(schema) || hops > MAX_HOPS) return {};
  const { $ref, anyOf, oneOf, allOf, ...own } = schema as Schema;
  const inner = (next: unknown) => resolve(next, root, hops + 1);

  if (typeof $ref === 'string') {
    let target: unknown = root;
    for (const key of $ref.split('/').slice(1)) {
      target = isObject(target) ? target[key] : undefined;
    }
    return { ...inner(target), ...own };
  }

  const branches = anyOf ?? oneOf ?? allOf;
  if (branches) {
    const branch = branches.find((each) => each?.type !== 'null');
    return { ...inner(branch ?? branches[0]), ...own };
  }

  return 'const' in own ? { ...own, enum: [own.const] } : own;
}

export function typeOf({ type, properties }: Schema): string {
  const types = [type ?? (properties ? 'object' : 'string')].flat();
  return types.find((each) => each !== 'null') ?? 'null';
}

export function acceptsNull(schema: Schema | undefined): boolean {
  const branches = [schema, ...(schema?.anyOf ?? schema?.oneOf ?? [])];
  return branches.some((branch) => [branch?.type].flat().includes('null'));
}

export function propertiesOf(
  schema: Schema,
  root: Schema,
): [key: string, schema: Schema][] {
  return Object.entries(schema.properties ?? {}).map(([key, property]) => [
    key,
    resolve(property, root),
  ]);
}
