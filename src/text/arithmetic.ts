import type { Token } from 'marked';

/** To Markdown, 2*3*4 is 234 with the 3 in italics. A model means a product. */
export function isTimesSign(before: string, text: string): boolean {
  return text.startsWith('*') && /[A-Za-z\d)]/.test(before.slice(-1));
}

/** The same tokens, but with such a product left as it was written. */
export function keepArithmetic(tokens: Token[]): Token[] {
  return tokens.map((token, index) => {
    const { raw } = token;
    const isProduct =
      ['em', 'strong'].includes(token.type) &&
      isTimesSign(tokens[index - 1]?.raw ?? '', raw);

    return isProduct ? { type: 'text', raw, text: raw } : token;
  });
}
