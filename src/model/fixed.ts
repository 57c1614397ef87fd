// Every step of a run sends the same messages and tools again. What cannot
// change need not be written as JSON each time.

const written = new WeakMap<object, string>();

/** The same data, frozen all the way down. To change it, make a copy. */
export function fixed<Data extends object>(data: Data): Data {
  freeze(data);
  written.set(data, JSON.stringify(data));

  return data;
}

function freeze(data: object): void {
  for (const part of Object.values(Object.freeze(data))) {
    if (typeof part === 'object' && part !== null) freeze(part);
  }
}

/** As `JSON.stringify`, but what is `fixed` was written before. */
export function bodyToJson(body: object): string {
  let fields = '';

  // `join` would copy the whole history once more, which `+=` does not.
  for (const [name, value] of Object.entries(body)) {
    if (value === undefined) continue;

    if (fields) fields += ',';
    fields += `${JSON.stringify(name)}:${valueToJson(value)}`;
  }
  return `{${fields}}`;
}

function valueToJson(value: unknown): string {
  if (!Array.isArray(value)) return JSON.stringify(value);

  const items = value.map((item) => written.get(item) ?? JSON.stringify(item));
  return `[${items.join()}]`;
}
