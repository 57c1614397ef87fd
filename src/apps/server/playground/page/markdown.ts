import { lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { keepArithmetic } from '../../../../text/arithmetic.ts';
import { type Child, el, set, table } from './dom.ts';

/** Markdown as nodes. HTML in it stays text, and no image is ever loaded. */
export function markdown(text: string): Child[] {
  try {
    return draw(lexer(text));
  } catch {
    // Thousands of nested quotes overflow the lexer's stack.
    return [el('pre', text)];
  }
}

function draw(tokens: Token[]): Child[] {
  return keepArithmetic(tokens).flatMap((token) =>
    drawOne(token as MarkedToken),
  );
}

function drawOne(token: MarkedToken): Child | Child[] {
  switch (token.type) {
    case 'space':
    case 'def':
      return [];
    case 'paragraph':
      return el('p', ...draw(token.tokens));
    case 'heading':
      return el('h4', ...draw(token.tokens));
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return el(token.type, ...draw(token.tokens));
    case 'br':
    case 'hr':
      return el(token.type);
    case 'code':
      return el('pre', token.text);
    case 'codespan':
      return el('code', token.text);
    case 'escape':
      return token.text;
    case 'text':
      return token.tokens ? draw(token.tokens) : token.text;
    case 'list':
      return drawList(token);
    case 'table':
      return table(
        token.header.map(drawCell),
        token.rows.map((row) => row.map(drawCell)),
      );
    case 'link':
      return drawLink(token);
    case 'image':
      // Fetching it would hand whatever is in its address to a stranger.
      return `[image not loaded: ${token.text} ${token.href}]`;
    default:
      return token.raw;
  }
}

function drawList({ items, ordered, start }: Tokens.List): Child {
  const rows = items.map((item) => el('li', ...draw(item.tokens)));

  return ordered
    ? set(el('ol', ...rows), { start: Number(start) })
    : el('ul', ...rows);
}

function drawCell({ tokens }: Tokens.TableCell): Child {
  return el('span', ...draw(tokens));
}

/** The address is always shown, since a label can lie about where it leads. */
function drawLink({ href, text, tokens }: Tokens.Link): Child[] {
  const address = /^https?:\/\//i.test(href)
    ? set(el('a', href), { href, target: '_blank', rel: 'noreferrer' })
    : href;

  return text === href ? [address] : [...draw(tokens), ' (', address, ')'];
}
