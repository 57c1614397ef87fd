import { isTimesSign } from './arithmetic.ts';
import { renderMarkdown } from './markdown.ts';

export interface Span {
  /** How much of the text it used up. */
  length: number;
  drawn: string;
}

// A mark that is still open after this many characters is shown as it is.
const longestSpan = 300;

const mark = /[\n`*_\\[]|!(?=\[|$)/;
const opensNothing = /^([*_]+\s|![^[]|!?\[[^\]]*\][^(])/;

// Each needs the character after its end: `*` may be the start of `**`.
const wholeSpans = [
  /^(`+)[^`\n](.*?[^`\n])??\1(?=[^`])/,
  /^(\*+)(?=[^\s*]).*?[^\s*]\1(?=[^*])/,
  /^(_+)(?=[^\s_]).*?[^\s_]\1(?=\W)/,
  /^!?\[[^\]\n]*\]\(([^()\n]|\([^()\n]*\))*\)/,
  /^\\./,
];

/**
 * Draws the start of an unfinished line: plain words, or one whole span such
 * as `**bold**`. Undefined if that cannot be done until more has arrived.
 */
export function nextSpan(text: string, before: string): Span | undefined {
  const plain = (length: number): Span => ({
    length,
    drawn: text.slice(0, length),
  });

  const at = text.search(mark);
  if (at !== 0) return plain(at === -1 ? text.length : at);

  // As in snake_case, or in an address.
  if (text[0] === '_' && /[\p{L}\d/=]/u.test(before)) return plain(1);

  const ahead = text.slice(0, longestSpan);
  const marks = /^([*_`])\1*/.exec(ahead)?.[0].length ?? 1;
  if (opensNothing.test(ahead)) return plain(marks);

  // More stars may be on their way, as in 2**3.
  if (isTimesSign(before, text)) {
    return marks < ahead.length || marks === longestSpan
      ? plain(marks)
      : undefined;
  }

  const whole = wholeSpans.map((span) => span.exec(ahead)).find(Boolean);
  const length = whole?.[0].length ?? ahead.indexOf('\n');

  if (length === -1) {
    return ahead.length < longestSpan ? undefined : plain(marks);
  }

  // The full stop keeps the span from being read as a list or a fence.
  const drawn = renderMarkdown(`. ${text.slice(0, length)}`).slice(2);
  return { length, drawn };
}
