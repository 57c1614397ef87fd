import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../bin/bundle.js';
import { UsageError } from '../../src/errors.ts';

/** The lessons' folder names, in order. */
export function lessonIds(): string[] {
  return readdirSync(join(root, 'lessons'))
    .filter((name) => /^\d\d-/.test(name))
    .sort();
}

export function numberOf(id: string): number {
  return Number.parseInt(id, 10);
}

/** Takes a lesson as a person types it: `3`, `03`, `memory` or `03-memory`. */
export function findLessonId(typed: string | number): string {
  const ids = lessonIds();
  const id = ids.find(
    (id) =>
      numberOf(id) === Number(typed) || [id, id.slice(3)].includes(`${typed}`),
  );
  if (id) return id;

  const last = numberOf(ids.at(-1) ?? '');
  throw new UsageError(`There is no lesson "${typed}". Choose 1 to ${last}.`);
}

/** Where a lesson's program lies in a workspace. */
export function programOf(id: string): string {
  return `programs/${id}.ts`;
}
