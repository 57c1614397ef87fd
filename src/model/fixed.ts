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

type ListWriter = (items: unknown[]) => Buffer;

const listWriters = new Map<string, ListWriter>();

/** The bytes of `JSON.stringify`, but what is `fixed` was written before. */
export function bodyToJson(body: object): Buffer {
  const pieces: Buffer[] = [];
  let text = '{';
  let comma = '';

  for (const [name, value] of Object.entries(body)) {
    if (value === undefined) continue;

    text += `${comma}${JSON.stringify(name)}:`;
    comma = ',';

    if (!Array.isArray(value)) {
      text += JSON.stringify(value);
      continue;
    }

    const write = listWriters.getOrInsertComputed(name, listWriter);
    pieces.push(Buffer.from(`${text}[`), write(value));
    text = ']';
  }

  return Buffer.concat([...pieces, Buffer.from(`${text}}`)]);
}

/**
 * Writes a list without its brackets. If it goes on from the last one, only its
 * new items are written. Copy the bytes at once: the next list reuses them.
 */
function listWriter(): ListWriter {
  let last: unknown[] = [];
  let bytes = Buffer.alloc(0);
  let length = 0;

  return (items) => {
    const goesOn = last.length > 0 && last.every((it, at) => it === items[at]);
    const more = goesOn ? items.slice(last.length) : items;
    const start = goesOn ? length : 0;

    const comma = goesOn && more.length > 0 ? ',' : '';
    const text = comma + more.map(itemToJson).join();

    length = start + Buffer.byteLength(text);
    if (length > bytes.length) bytes = Buffer.concat([bytes], length * 2);
    bytes.write(text, start);

    // An item that is not fixed may have been edited by the next time.
    last = more.every((item) => written.has(item as object)) ? [...items] : [];

    return bytes.subarray(0, length);
  };
}

function itemToJson(item: unknown): string {
  return written.get(item as object) ?? JSON.stringify(item);
}
