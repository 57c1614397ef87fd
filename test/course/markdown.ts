import { marked } from 'marked';

/** The fenced blocks of a Markdown text: `{ lang, text }`. */
export function codeBlocks(markdown) {
  const blocks = [];
  marked.walkTokens(marked.lexer(markdown), (token) => {
    if (token.type === 'code') blocks.push(token);
  });
  return blocks;
}

/** The files that a Markdown text links to. */
export function linkedFiles(markdown) {
  const links = [];
  marked.walkTokens(marked.lexer(markdown), ({ type, href }) => {
    if (type === 'link' || type === 'image') links.push(href.split('#')[0]);
  });
  return links.filter((href) => href && !href.includes(':'));
}
