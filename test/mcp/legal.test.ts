import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { schemaFault } from '../../course/practice/strict/schema.ts';
import { legalName, legalSchema } from '../../src/mcp/legal.ts';

const seeded = { seed: 22, numRuns: 300 };

test('different tools get different names, and each is legal', async () => {
  const unit = fc.constantFrom('a', '_', '__', '.', '1', 'é', 'x'.repeat(40));
  const name = fc.string({ unit, minLength: 1, maxLength: 3 });
  const pairs = fc.uniqueArray(fc.tuple(name, name), {
    minLength: 50,
    selector: String,
  });

  await fc.assert(
    fc.property(pairs, (all) => {
      const names = all.map((pair) => legalName(...pair));

      expect(new Set(names).size).toBe(all.length);
      expect(names.filter((n) => !/^[a-z_][\w-]{0,63}$/.test(n))).toEqual([]);
    }),
    seeded,
  );
  expect(legalName('a_', 'b')).not.toBe(legalName('a', '_b'));
  expect(legalName('github', 'get-me')).toBe('github__get-me');
});

test('any schema comes out as one that OpenAI takes', async () => {
  const { schema } = fc.letrec((tie) => {
    const inner = fc.oneof({ maxDepth: 3 }, fc.boolean(), tie('schema'));
    const some = fc.array(inner, { maxLength: 2 });
    const keys = fc.constantFrom('type', 'items', 'required');

    const parts = {
      type: fc.constantFrom('object', 'array', 'string', ['array', 'null']),
      properties: fc.dictionary(keys, inner, { maxKeys: 2 }),
      items: fc.oneof(inner, some),
      anyOf: some,
      required: fc.constantFrom(true, null, []),
    };
    return { schema: fc.record(parts, { requiredKeys: [] }) };
  });

  await fc.assert(
    fc.property(schema, (source) => {
      expect(schemaFault(legalSchema(source), false)).toBeUndefined();
    }),
    seeded,
  );
});

test('a schema that is already legal keeps all that it says', () => {
  const schema = {
    type: 'object',
    properties: {
      type: { enum: ['a'], default: { type: 'array' } },
      again: { $ref: '#/properties/type' },
    },
    required: ['type'],
    additionalProperties: false,
  };

  expect(legalSchema(schema)).toEqual(schema);
});

test('choices at the top become one object with all their properties', () => {
  const [a, b] = [{ const: 'a' }, { const: 'b' }];
  const $defs = { b: { properties: { kind: b, size: {} } } };
  const oneOf = [{ properties: { kind: a } }, { $ref: '#/$defs/b' }];

  expect(legalSchema({ type: 'object', oneOf, $defs })).toEqual({
    type: 'object',
    properties: { kind: { anyOf: [a, b] }, size: {} },
    $defs,
  });
});

test('a reference that leads nowhere is past mending', () => {
  const properties = { a: { $ref: '#/$defs/gone' } };

  expect(() => legalSchema({ properties })).toThrow('#/$defs/gone');
});
