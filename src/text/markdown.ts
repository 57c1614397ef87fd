import { lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { keepArithmetic } from './arithmetic.ts';
import { chalk } from './colour.ts';
import { plainText } from './plain.ts';
import { columnWidths, lineUp } from './table.ts';

/** Draws Markdown for a terminal. The text is made safe first. */
export function renderMarkdown(markdown: string): string {
  return drawBlocks(lexer(plainText(markdown)), '\n\n');
}

function drawBlocks(tokens: Token[], gap: string): string {
  return tokens.map(draw).filter(Boolean).join(gap);
}

function drawSpans(tokens: Token[]): string {
  return keepArithmetic(tokens).map(draw).join('');
}

function draw(anyToken: Token): string {
  const token = anyToken as MarkedToken;

  switch (token.type) {
    case 'space':
    case 'checkbox':
      return '';
    case 'heading':
      return chalk.bold.underline(drawSpans(token.tokens));
    case 'paragraph':
      return drawSpans(token.tokens);
    case 'code':
      return indent(chalk.cyan(token.text), '  ');
    case 'blockquote':
      return indent(drawBlocks(token.tokens, '\n\n'), chalk.dim('│ '));
    case 'list':
      return drawList(token);
    case 'table':
      return drawTable(token);
    case 'hr':
      return chalk.dim('─'.repeat(40));
    case 'strong':
      // A model that writes __init__ means Python, and not bold.
      if (/^__[a-z_]+__$/.test(token.raw)) return token.raw;

      return chalk.bold(drawSpans(token.tokens));
    case 'em':
      return chalk.italic(drawSpans(token.tokens));
    case 'codespan':
      return chalk.cyan(token.text);
    case 'link':
    case 'image':
      return token.text === token.href || token.text === token.raw
        ? token.text
        : `${drawSpans(token.tokens)} ${chalk.dim(`(${token.href})`)}`;
    case 'br':
      return '\n';
    case 'escape':
      return token.text;
    case 'text':
      // `raw`, because decoding `&#27;` would bring an escape code back.
      return token.tokens ? drawSpans(token.tokens) : token.raw;
    default:
      return token.raw.trimEnd();
  }
}

function drawList(list: Tokens.List): string {
  const items = list.items.map((item, index) => {
    const bullet = list.ordered ? `${Number(list.start) + index}. ` : '• ';
    const box = item.task ? `[${item.checked ? 'x' : ' '}] ` : '';
    const body = drawBlocks(item.tokens, '\n');

    return (
      bullet + box + body.replaceAll('\n', `\n${' '.repeat(bullet.length)}`)
    );
  });

  return items.join('\n');
}

function drawTable(table: Tokens.Table): string {
  const rows = [table.header, ...table.rows].map((cells) =>
    cells.map((cell) => drawSpans(cell.tokens)),
  );
  const [header, ...body] = lineUp(rows);
  const rule = columnWidths(rows).map((width) => '─'.repeat(width));

  return [chalk.bold(header), chalk.dim(rule.join('  ')), ...body].join('\n');
}

function indent(text: string, prefix: string): string {
  return prefix + text.replaceAll('\n', `\n${prefix}`);
}
