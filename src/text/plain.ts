import { stripVTControlCharacters } from 'node:util';
import { maskSecrets } from './secrets.ts';

// Control characters other than tab and newline, and the marks that make a
// terminal draw text backwards.
const controls = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;
const invisible = /[^\P{Cc}\n]|[\p{Cf}\p{Zl}\p{Zp}]/gu;

/**
 * Makes text from a model, a tool or a file safe to print. A terminal obeys
 * escape codes: they can wipe the screen or fill the clipboard. Keys are
 * masked too, since screens get shared.
 */
export function plainText(text: string): string {
  return maskSecrets(stripVTControlCharacters(text).replace(controls, ''));
}

/** JSON that hides nothing: what would be invisible is spelled as `\uXXXX`. */
export function visibleJson(value: unknown): string {
  const json = JSON.stringify(value, null, 2) ?? 'undefined';

  return maskSecrets(json.replace(invisible, spellOut));
}

function spellOut(character: string): string {
  return character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');
}

/** The start of a text, never ending in half an emoji. */
export function firstCharacters(text: string, count: number): string {
  return text.slice(0, count).replace(/[\ud800-\udbff]$/, '');
}

/** Safe text on one line of at most `width` characters. */
export function oneLine(text: string, width = 200): string {
  const line = plainText(text).replace(/\s+/g, ' ').trim();

  return line.length > width ? `${firstCharacters(line, width - 1)}…` : line;
}
