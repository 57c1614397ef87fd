/**
 * Every step of a run sends the same messages and tools again. This is `make`,
 * but it runs once for each, or again if a message's words have been changed.
 */
export function once<Thing extends object, Result>(
  make: (thing: Thing) => Result,
): (thing: Thing) => Result {
  const made = new WeakMap<Thing, { words: unknown; result: Result }>();

  return (thing) => {
    const words = (thing as { content?: unknown }).content;

    const known = made.get(thing);
    if (known && known.words === words) return known.result;

    const result = make(thing);
    made.set(thing, { words, result });

    return result;
  };
}
