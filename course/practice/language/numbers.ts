import { keywords } from './words.ts';

export interface NumberSaid {
  value: number;
  /** The stems of the words on either side, as in "20 sides" or "age 36". */
  beside: string[];
}

const SPELLED =
  'zero one two three four five six seven eight nine ten eleven twelve'.split(
    ' ',
  );
const NUMBER = new RegExp(
  String.raw`(?:(?<![\w)])-)?\d+(?:,\d{3}\b)*(?:\.\d+)?` +
    String.raw`|\b(?:${SPELLED.join('|')})\b`,
  'gi',
);

export function numbersIn(text: string): NumberSaid[] {
  return [...text.matchAll(NUMBER)].map(({ 0: said, index }) => {
    const before = /(\w+)(?: of| is| ?[=:])? ?$/.exec(text.slice(0, index));
    const after = /^[ -]?(\w+)/.exec(text.slice(index + said.length));
    const spelled = SPELLED.indexOf(said.toLowerCase());

    return {
      value: spelled >= 0 ? spelled : Number(said.replaceAll(',', '')),
      beside: [after, before].map((word) => keywords(word?.[1] ?? '')[0] ?? ''),
    };
  });
}
