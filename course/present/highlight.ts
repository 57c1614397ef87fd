import jsTokens, { type Token } from 'js-tokens';
import { chalk } from '../../src/text/colour.ts';

const keywords = new Set(
  `as async await break case catch class const continue default else export
  extends false finally for from function if import in instanceof interface let
  new null of return satisfies switch throw true try type typeof undefined void
  while`.split(/\s+/),
);

/** Colours TypeScript. It adds nothing else, and each line stands alone. */
export function highlight(code: string): string {
  const tokens = [...jsTokens(code)];

  return tokens
    .map((token, at) => colour(token, tokens[at - 1], tokens[at + 1]))
    .join('');
}

function colour({ type, value }: Token, last?: Token, next?: Token): string {
  if (type.endsWith('Comment')) return chalk.cyan(value);
  if (/Literal|Template/.test(type)) return chalk.yellow(value);
  if (type !== 'IdentifierName') return value;

  // In `event.type` and `{ type: 'text' }`, the word is only a name.
  const isProperty = last?.value.endsWith('.') || next?.value === ':';
  if (keywords.has(value) && !isProperty) return chalk.magentaBright(value);

  return next?.value === '(' ? chalk.bold(value) : value;
}
