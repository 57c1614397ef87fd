import { runGuard, type Verdict } from './guard.ts';

/** One reply's way through one processor. */
export interface Filter {
  /** Takes the next piece, and gives back as much as is safe to show. */
  write(piece: string): string;
  /** Gives back what it was still holding, or `{ stop: reason }`. */
  end(): Verdict<string>;
}

/** Makes a new filter for each reply, since a filter remembers. */
export type OutputProcessor = () => Filter;

/** A processor that must read all of a text. Nothing streams past it. */
export function wholeText(
  process: (text: string) => Verdict<string>,
): OutputProcessor {
  return () => {
    let text = '';

    return {
      write(piece: string): string {
        text += piece;
        return '';
      },
      end: () => process(text),
    };
  };
}

/** One filter that feeds what each processor lets through to the next. */
export function chain(processors: OutputProcessor[]): Filter {
  const filters = processors.map((open) => open());

  return {
    write: (piece) => filters.reduce((text, next) => next.write(text), piece),

    async end() {
      let text = '';

      for (const filter of filters) {
        const passed = filter.write(text);
        const rest = await filter.end();
        if (typeof rest !== 'string') return { stop: rest.stop };

        text = passed + rest;
      }
      return text;
    },
  };
}

/** A text is a stream of one piece. Throws `Blocked` if it is stopped. */
export function processText(
  text: string,
  processors: OutputProcessor[],
  signal?: AbortSignal,
): Promise<string> {
  return runGuard(async () => {
    const filter = chain(processors);
    const passed = filter.write(text);
    const rest = await filter.end();

    return typeof rest === 'string' ? passed + rest : rest;
  }, signal);
}

/** A copy of some JSON data, with each string value in it processed. */
export async function processObject(
  value: unknown,
  processors: OutputProcessor[],
  signal?: AbortSignal,
): Promise<unknown> {
  if (typeof value === 'string') return processText(value, processors, signal);
  if (typeof value !== 'object' || value === null) return value;

  const entries: [string, unknown][] = [];
  for (const [key, item] of Object.entries(value)) {
    entries.push([key, await processObject(item, processors, signal)]);
  }

  return Array.isArray(value)
    ? entries.map(([, item]) => item)
    : Object.fromEntries(entries);
}
