// Quoted or dictated text is passed on to a tool, never read as a request.
// Each such literal is swapped for one private-use character while planning.

const FIRST_MARK = 0xe000;
const MAX_LITERALS = 256;
export const MARK = /[\ue000-\ue0ff]/g;

const QUOTED =
  /"([^"]*)"|“([^“”]*)”|`([^`]*)`|(?<![\p{L}\d])['‘]([^'‘]+)'(?![\p{L}\d])/gu;

/** Adds the text to `literals`, and gives the mark that stands for it. */
export function hide(text: string, literals: string[]): string {
  if (literals.length >= MAX_LITERALS) return text;
  return String.fromCharCode(FIRST_MARK + literals.push(text) - 1);
}

/** Literals keep their quotes, which matter inside longer dictated text. */
export function hideQuotes(text: string, literals: string[]): string {
  return text.replace(QUOTED, (quoted) => hide(quoted, literals));
}

/** Puts the literals back. One that stands alone loses its quotes. */
export function reveal(text: string, literals: string[]): string {
  const literal = (mark: string) =>
    literals[mark.charCodeAt(0) - FIRST_MARK] ?? mark;

  // Twice, because dictated text may have quotes within it.
  const whole = text.replace(MARK, literal).replace(MARK, literal);

  const [quoted, ...insides] = [...whole.matchAll(QUOTED)][0] ?? [];
  const isAlone = quoted === whole.replace(/\.$/, '');
  return isAlone ? insides.join('') : whole;
}
