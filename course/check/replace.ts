/** Sets an object's properties, and gives a function that puts them back. */
export function replace(target: object, values: object): () => void {
  const before = Object.keys(values).map((key) => [
    key,
    Reflect.get(target, key),
  ]);
  Object.assign(target, values);

  return () => Object.assign(target, Object.fromEntries(before));
}
