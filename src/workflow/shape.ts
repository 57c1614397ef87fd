import { createHash } from 'node:crypto';
import * as z from 'zod';
import { cached } from '../cached.ts';
import type { Flow } from './flow.ts';

/**
 * A short text that changes when a workflow's names, order, schemas or versions
 * do. A journal makes sense only to the shape that wrote it. The code of the
 * steps is left out, so that a run which met a bug can go on after the fix.
 */
export const shapeOf: (workflow: Flow) => string = cached((workflow: Flow) => {
  const hash = createHash('sha256');

  function add(flow: Flow, path: string): void {
    const { kind, name, version, schemas = [], parts = {} } = flow;
    hash.update(`${[path, kind, name, version, ...schemas.map(textOf)]}\n`);

    for (const [key, part] of Object.entries(parts)) {
      add(part, `${path}/${key}`);
    }
  }

  add(workflow, '');
  return hash.digest('hex').slice(0, 32);
});

const textOf = cached((schema: z.ZodType): string => {
  const outline = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      // Wording changes no result, and a default can be made afresh each time.
      delete jsonSchema.description;
      delete jsonSchema.default;
    },
  });

  return JSON.stringify(outline);
});
