// Fills a format from a page's outline. A list is the page's list items, a
// field is the text after "Field:", and a name or a title is the first heading.

import { pageIn } from '../language/page.ts';
import { keywords, nameWords, stem } from '../language/words.ts';
import type { Schema } from '../protocol.ts';
import { acceptsNull, resolve, typeOf } from '../schemas.ts';
import type { Rule } from '../turn.ts';

const LINE = /^ *- (\w+)(?: "((?:\\.|[^"\\])*)")?[^:]*(?:: (.*))?/;
const NUMBER = /-?\d[\d,]*(\.\d+)?/;

export const readPage: Rule = ({ request, prompt }) => {
  const root = request.response_format?.json_schema?.schema;
  const page = pageIn(prompt);
  if (!page || !root) return;

  const missing: string[] = [];

  function fill(key: string, given: Schema, lines: string[]): unknown {
    const schema = resolve(given, root as Schema);
    const type = typeOf(schema);

    if (type === 'array') {
      return itemsIn(lines).map((item) =>
        fill('name', schema.items ?? {}, item),
      );
    }
    if (type === 'object') {
      const fields = Object.entries(schema.properties ?? {});
      return Object.fromEntries(
        fields.map(([name, field]) => [name, fill(name, field, lines)]),
      );
    }

    const value = convert(textFor(key, lines), type);
    if (value === undefined && !acceptsNull(given)) missing.push(key);
    return value ?? null;
  }

  const data = fill('', root, page.lines);
  if (missing.length === 0) return JSON.stringify(data);

  return {
    refusal:
      'I am the practice model, and read only text that is labelled, as in ' +
      `"Price: £5". Nothing here is labelled "${missing[0]}".`,
  };
};

/** Each list item, with the lines that are indented beneath it. */
function itemsIn(lines: string[]): string[][] {
  const items: string[][] = [];
  let depth: number | undefined;

  for (const line of lines) {
    const indent = line.search(/\S/);

    if (depth !== undefined && indent > depth) items.at(-1)?.push(line);
    else if (/^ *- listitem\b/.test(line)) {
      items.push([line]);
      depth = indent;
    } else depth = undefined;
  }
  return items;
}

function textFor(key: string, lines: string[]): string | undefined {
  const wanted = nameWords(key).map(stem);
  const nodes = lines.map((line) => {
    const [, role, name, text] = LINE.exec(line) ?? [];
    return { role, text: text ?? name ?? '' };
  });

  for (const { text } of nodes) {
    const [, label = '', value] = /^([^:]+): (.+)/.exec(text) ?? [];
    if (keywords(label).some((word) => wanted.includes(word))) return value;
  }

  if (!/name|title|heading/i.test(key)) return;

  const heading = nodes.find(({ role }) => role === 'heading');
  return (heading ?? nodes.find(({ text }) => text))?.text;
}

function convert(text: string | undefined, type: string): unknown {
  if (text === undefined || type === 'string') return text;
  if (type === 'boolean') return /^(yes|true)\b/i.test(text);

  const digits = NUMBER.exec(text)?.[0];
  return digits && Number(digits.replaceAll(',', ''));
}
