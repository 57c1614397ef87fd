// Telegram refuses a whole message for one stray `_` in its Markdown. So it is
// never asked to parse any: it gets plain text, and a list of what to style.

import { lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { keepArithmetic } from '../../text/arithmetic.ts';
import { plainText } from '../../text/plain.ts';

type Style = 'bold' | 'italic' | 'strikethrough' | 'code' | 'pre';

/** Offsets count UTF-16 units, as JavaScript does. */
export interface Styled {
  text: string;
  entities: { type: Style; offset: number; length: number }[];
}

/** Text that is shown just as it is, in these styles. */
export function styled(text: string, ...styles: Style[]): Styled {
  // Half an emoji is not UTF-8, and would be refused.
  const whole = text.replace(/\p{Cs}/gu, '\ufffd');
  const span = { offset: 0, length: whole.length };

  return {
    text: whole,
    entities: whole ? styles.map((type) => ({ type, ...span })) : [],
  };
}

/** Joins the parts that are not empty. */
export function joined(parts: Styled[], gap = ''): Styled {
  const all = styled('');

  for (const { text, entities } of parts.filter((part) => part.text)) {
    if (all.text) all.text += gap;

    for (const entity of entities) {
      all.entities.push({ ...entity, offset: entity.offset + all.text.length });
    }
    all.text += text;
  }
  return all;
}

export function fromMarkdown(markdown: string): Styled {
  const safe = plainText(markdown);

  try {
    return drawAll(lexer(safe), [], '\n\n');
  } catch {
    // A model that is stuck on `>` can nest deeper than the parser's stack.
    return styled(safe);
  }
}

function drawAll(tokens: Token[], styles: Style[], gap = ''): Styled {
  const parts = keepArithmetic(tokens).map((token) =>
    draw(token as MarkedToken, styles),
  );

  return joined(parts, gap);
}

function draw(token: MarkedToken, styles: Style[]): Styled {
  switch (token.type) {
    case 'space':
    case 'checkbox':
      return styled('');
    case 'heading':
    case 'strong':
      return drawAll(token.tokens, [...styles, 'bold']);
    case 'em':
      return drawAll(token.tokens, [...styles, 'italic']);
    case 'del':
      return drawAll(token.tokens, [...styles, 'strikethrough']);
    case 'blockquote':
      return drawAll(token.tokens, [...styles, 'italic'], '\n\n');
    case 'paragraph':
      return drawAll(token.tokens, styles);
    case 'text':
      return token.tokens
        ? drawAll(token.tokens, styles)
        : styled(token.text, ...styles);
    case 'escape':
      return styled(token.text, ...styles);
    case 'codespan':
      return styled(token.text, 'code');
    case 'code':
      return styled(token.text, 'pre');
    case 'table':
      return styled(token.raw.trimEnd(), 'pre');
    case 'br':
      return styled('\n');

    // An address is never hidden behind words that a model chose.
    case 'link':
    case 'image': {
      const words = drawAll(token.tokens, styles);
      const isBare = token.raw === token.text || token.href === token.text;

      return isBare ? words : joined([words, styled(`(${token.href})`)], ' ');
    }

    case 'list':
      return drawList(token, styles);

    default:
      return styled(token.raw.trimEnd(), ...styles);
  }
}

function drawList(list: Tokens.List, styles: Style[], indent = ''): Styled {
  const items = list.items.map((item, index) => {
    const mark = list.ordered ? `${Number(list.start) + index}.` : '•';
    const box = item.task ? (item.checked ? ' [x]' : ' [ ]') : '';

    const body = (item.tokens as MarkedToken[]).map((token) =>
      token.type === 'list'
        ? drawList(token, styles, `${indent}    `)
        : draw(token, styles),
    );
    return joined([styled(indent + mark + box), joined(body, '\n')], ' ');
  });

  return joined(items, '\n');
}
