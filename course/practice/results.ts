// Reading what a tool gave back.

import { nameWords } from './language/words.ts';
import { isObject, parseOrKeep } from './protocol.ts';
import type { Result } from './turn.ts';

const REFUSED =
  /^(error: )?(not (run|done|approved)|denied|refused|declined|cancell?ed|the (user|person) (said no|declined|denied|refused|rejected|did not))\b/i;

export function outcomeOf({ content }: Result): 'done' | 'failed' | 'refused' {
  if (REFUSED.test(content)) return 'refused';
  return content.startsWith('Error:') ? 'failed' : 'done';
}

/** JSON becomes a list, with every field kept. Other text stays as it is. */
export function describe(content: string): string {
  const value = /^\s*[[{"]/.test(content) ? parseOrKeep(content) : content;
  const items = itemsOf(value);

  if (!items?.length) return inline(value);
  return items.map((item) => `- ${item}`).join('\n');
}

function itemsOf(value: unknown): string[] | undefined {
  if (Array.isArray(value)) return value.map(inline);
  if (!isObject(value)) return;

  return Object.entries(value).map(([key, field]) => {
    const text = isObject(field) ? `(${inline(field)})` : inline(field);
    return `${nameWords(key).join(' ') || key}: ${text}`;
  });
}

function inline(value: unknown): string {
  const hasRows = Array.isArray(value) && value.some(isObject);
  const text =
    itemsOf(value)?.join(hasRows ? '; ' : ', ') ?? String(value ?? '');
  return text || 'nothing';
}
