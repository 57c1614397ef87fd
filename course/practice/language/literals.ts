// Quoted or dictated text is passed on to a tool, never read as a request.
// Each such literal is swapped for one private-use character while planning.

const FIRST_MARK = 0xe000;
const MAX_LITERALS = 256;
export const MARK = /[\ue000-\ue0ff]/g;

const QUOTED =
  /"([^"]*)"|“([^“”]*)”|`([^`]*)`|(?<![\p{L}\d])['‘]([^'‘]+)'(?![\p{L}\d])/gu;

export function isFull(literals: string[]): boolean {
  return literals.length >= MAX_LITERALS;
}

/** Adds the text to `literals`, and gives the mark that stands for it. */
export function hide(text: string, literals: string[]): string {
  const count = literals.push(expand(text, literals));
  return String.fromCharCode(FIRST_MARK + count - 1);
}

/** Literals keep their quotes, which matter inside longer dictated text. */
export function hideQuotes(text: string, literals: string[]): string {
  // Half of the marks are kept for dictated text.
  return text.replace(QUOTED, (quoted) =>
    literals.length < MAX_LITERALS / 2 ? hide(quoted, literals) : quoted,
  );
}

/** Puts the literals back. One that stands alone loses its quotes. */
export function reveal(text: string, literals: string[]): string {
  const whole = expand(text, literals);
  const [[quoted, ...insides] = []] = whole.matchAll(QUOTED);

  const isAlone = quoted === whole.replace(/\.$/, '');
  return isAlone ? insides.join('') : whole;
}

function expand(text: string, literals: string[]): string {
  return text.replace(
    MARK,
    (mark) => literals[mark.charCodeAt(0) - FIRST_MARK] ?? mark,
  );
}
