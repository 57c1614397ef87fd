/** What a `?` can stand for. Keep a boolean as 0 or 1, an object as JSON. */
export type Value = string | number | null | Uint8Array;

// A database cuts text short at a NUL and spoils half an emoji, so two names
// could come back as one. These are kept as U+FFFF and their number instead.
const unstorable = /[\0\uffff\p{Surrogate}]/gu;
const escaped = /\uffff([0-9a-f]{4})/g;

/** A value on its way into the database. */
export function toColumn(value: Value): Value {
  if (typeof value === 'string') {
    return value.replace(unstorable, (character) => {
      return `\uffff${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    });
  }
  if (value === null || Number.isFinite(value)) return value;
  if (value instanceof Uint8Array) return value;

  // SQLite would store NaN as null, and read an object as named values.
  throw new TypeError(`SQL cannot store ${String(value)} (${typeof value}).`);
}

/** A value on its way out. */
export function fromColumn(value: unknown): unknown {
  if (typeof value !== 'string' || !value.includes('\uffff')) return value;

  return value.replace(escaped, (_, code: string) => {
    return String.fromCharCode(Number.parseInt(code, 16));
  });
}
