import { cached, cachedLast } from '../cached.ts';
import { isObject } from '../text/json.ts';
import type { JSONSchema, Tool } from '../types.ts';
import { fixed } from './fixed.ts';

export type Reword = (schema: JSONSchema) => JSONSchema;

/**
 * The same tool, with a fixed copy of its definition as that now stands. So it
 * is written as JSON once a turn, and not at every step.
 */
export function withFixedDefinition(tool: Tool): Tool {
  const { definition } = tool;
  if (Object.isFrozen(definition)) return tool;

  return { ...tool, definition: fixedCopy(definition) };
}

/** A fixed copy of a definition, with each object in it reworded if asked. */
export function fixedCopy<Definition extends object>(
  definition: Definition,
  reword?: Reword,
): Definition {
  return copierOf(definition)(JSON.stringify(definition), reword) as Definition;
}

// A new copy is made only if the definition, or the rewording, has changed.
const copierOf = cached(() => cachedLast(copy));

function copy(json: string, reword: Reword | undefined): object {
  // A reviver visits every object, however deep it lies.
  return fixed(
    JSON.parse(json, (_key, value) =>
      reword && isObject(value) ? reword(value) : value,
    ),
  );
}
