// Tells the user what this turn's tools gave back.

import { isObject } from '../protocol.ts';
import { describe, outcomeOf } from '../results.ts';
import type { Result, Turn } from '../turn.ts';

export function reportResults({ results }: Turn): string | undefined {
  return results.map(report).join('\n\n') || undefined;
}

function report(result: Result): string {
  const call = nameOf(result);
  const outcome = outcomeOf(result);
  const reason = result.content.replace(/^Error:\s*/, '');

  if (outcome === 'refused') return `${call} was not done. ${reason}`;
  if (outcome === 'failed') return `${call} failed: ${reason}`;

  const text = describe(result.content);
  return `From ${call}:${/^- |\n/.test(text) ? '\n' : ' '}${text}`;
}

/** The tool, with those of its arguments that are short enough to repeat. */
function nameOf({ name, args }: Result): string {
  const values = Object.values(isObject(args) ? args : {})
    .filter((value) => value !== null && typeof value !== 'object')
    .map(String)
    .filter((value) => /^.{1,30}$/.test(value));

  return values.length > 0 ? `${name} (${values.join(', ')})` : name;
}
