import { isObject } from '../text/json.ts';

/**
 * Is a value near enough to the one expected? Text may differ in case and
 * spacing, an object may have more keys, and null is the same as left out.
 * `{ contains: 'milk' }` stands for any text that holds "milk".
 */
export function matches(expected: unknown, actual: unknown): boolean {
  if (expected === null) return actual === null || actual === undefined;

  if (typeof expected === 'string') {
    return (
      typeof actual === 'string' && normalise(actual) === normalise(expected)
    );
  }

  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((item, index) => matches(item, actual[index]))
    );
  }

  if (!isObject(expected)) return actual === expected;

  if (typeof actual === 'string' && typeof expected.contains === 'string') {
    return containsText(actual, expected.contains);
  }

  return (
    isObject(actual) &&
    Object.keys(expected).every((key) => matches(expected[key], actual[key]))
  );
}

/** Does the text hold this part? "17" is not found in "170", nor in "3.17". */
export function containsText(text: string, part: string): boolean {
  const wanted = normalise(part);
  const escaped = RegExp.escape(wanted);

  // A number must be the whole number, though zeros may lead it, as in 09:15.
  const before = /^\d/.test(wanted) ? '(?<!\\d\\.?)0*' : '';
  const after = /\d$/.test(wanted) ? '(?!\\.?\\d)' : '';

  return new RegExp(before + escaped + after).test(normalise(text));
}

function normalise(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, ' ').trim();
}
