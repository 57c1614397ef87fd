import { cached, cachedLast } from '../cached.ts';
import type { Tool, ToolDefinition } from '../types.ts';
import { fixed } from './fixed.ts';

/**
 * The same tool, with a fixed copy of its definition as that now stands. So it
 * is written as JSON once a turn, and not at every step.
 */
export function withFixedDefinition(tool: Tool): Tool {
  const { definition } = tool;
  if (Object.isFrozen(definition)) return tool;

  const copy = copierOf(definition)(JSON.stringify(definition));
  return { ...tool, definition: copy };
}

// A new copy is made only if the definition has been edited.
const copierOf = cached(() =>
  cachedLast((json: string): ToolDefinition => fixed(JSON.parse(json))),
);
