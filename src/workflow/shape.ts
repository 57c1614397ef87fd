import { createHash } from 'node:crypto';
import * as z from 'zod';
import type { Flow } from './flow.ts';

// Neither a flow nor a schema changes once it is made.
const shapes = new WeakMap<Flow, string>();
const described = new WeakMap<z.ZodType, string>();

/**
 * A short text that changes when a workflow's names, order, schemas or versions
 * do. A journal makes sense only to the shape that wrote it. The code of the
 * steps is left out, so that a run which met a bug can go on after the fix.
 */
export function shapeOf(workflow: Flow): string {
  const shape = shapes.get(workflow) ?? hashOf(workflow);
  shapes.set(workflow, shape);

  return shape;
}

function hashOf(workflow: Flow): string {
  const hash = createHash('sha256');

  function add(flow: Flow, path: string): void {
    const { kind, name, version, schemas = [], parts = {} } = flow;
    hash.update(`${[path, kind, name, version, ...schemas.map(describe)]}\n`);

    for (const [key, part] of Object.entries(parts)) {
      add(part, `${path}/${key}`);
    }
  }

  add(workflow, '');
  return hash.digest('hex').slice(0, 32);
}

function describe(schema: z.ZodType): string {
  const text = described.get(schema) ?? JSON.stringify(jsonSchemaOf(schema));
  described.set(schema, text);

  return text;
}

function jsonSchemaOf(schema: z.ZodType): unknown {
  return z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      // Wording changes no result, and a default can be made afresh each time.
      delete jsonSchema.description;
      delete jsonSchema.default;
    },
  });
}
