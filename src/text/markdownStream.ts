// Draws Markdown while it is still being written. What is drawn is never
// drawn again, so the work grows only with the text, and neither scrolling nor
// a resized window can spoil it. What cannot be drawn yet waits: a line's
// first marks, an open `**` or link, and a table, whose widths are unknown.

import { chalk } from './colour.ts';
import { renderMarkdown } from './markdown.ts';
import { nextSpan } from './markdownSpans.ts';
import type { TextStream } from './safeStream.ts';

export interface MarkdownStream extends TextStream {
  /** The newest row of a table that is waiting to be drawn. */
  heldRow(): string | undefined;
}

// Past these, waiting would be worse than showing the marks as they are.
const longestRow = 2000;
const rowsAtOnce = 40;

const onlyMarks = /^[\s#>*+\-_\d.)`~]*$/;
const fenceLine = /^\s*(`{3,}(?!.*`)|~{3,})(.*)$/;
const ruleLine = /^ {0,3}([-*_])( *\1){2,} *$/;
const lineStart = /^( *)((?:> ?)*)(?:(#{1,6} +)|([-*+] +)|(\d+[.)] ))?/;

/** Takes text that is already safe: see `safeStream`. */
export function markdownStream(): MarkdownStream {
  let text = '';
  let drawn = '';

  // Undefined at the start of a line, until its marks have been read.
  let line: 'prose' | 'heading' | 'code' | undefined;
  let lastTaken = '';
  let fence = '';
  let inList = false;
  let header: string[] = [];
  let rows: string[] = [];

  function take(length: number): string {
    const taken = text.slice(0, length);
    text = text.slice(length);
    lastTaken = taken.at(-1) ?? lastTaken;

    return taken;
  }

  function drawRows(): void {
    if (rows.length === 0) return;

    drawn += `${renderMarkdown([...header, ...rows].join('\n'))}\n`;
    if (header.length === 0 && /^[-|: ]+$/.test(rows[1] ?? '')) {
      header = rows.slice(0, 2);
    }
    rows = [];
  }

  /** Each of these steps gives false if it must wait for more text. */
  function startLine(): boolean {
    const ahead = text.slice(0, longestRow);
    const [start = ''] = ahead.split('\n', 1);
    const isWhole = start.length < ahead.length;

    const needsAll = onlyMarks.test(start) || /^\s*(```|~~~|\|)/.test(start);
    if (needsAll && !isWhole && start.length < longestRow) return false;

    if (isWhole && !fence && /^\s*\|/.test(start)) {
      rows.push(take(start.length + 1).trim());
      if (rows.length === rowsAtOnce) drawRows();
      return true;
    }

    drawRows();
    header = [];

    if (!(isWhole && drawWholeLine(start))) drawMarks(start);
    return true;
  }

  /** A fence or a rule is all marks, and no text follows on its line. */
  function drawWholeLine(whole: string): boolean {
    const [, marks = '', label = ''] = fenceLine.exec(whole) ?? [];

    if (fence && marks.startsWith(fence) && !label.trim()) fence = '';
    else if (fence) return false;
    else if (marks) fence = marks;
    else if (ruleLine.test(whole)) drawn += `${renderMarkdown(whole)}\n`;
    else return false;

    take(whole.length + 1);
    return true;
  }

  function drawMarks(start: string): void {
    const [marks = '', indent = '', quotes = '', hashes, bullet, number] =
      lineStart.exec(start) ?? [];

    if (fence || (indent.length >= 4 && !inList)) {
      line = 'code';
      if (fence && start) drawn += '  ';
      return;
    }

    if (start && !indent) inList = false;
    if (bullet || number) inList = true;

    line = hashes ? 'heading' : 'prose';
    drawn += indent + chalk.dim(quotes.replace(/> ?/g, '│ '));
    drawn += bullet ? '• ' : (number ?? '');

    take(marks.length);
    lastTaken = ' ';
  }

  function continueLine(): boolean {
    if (text[0] === '\n') {
      drawn += take(1);
      line = undefined;
      return true;
    }

    if (line === 'code') {
      const length = text.indexOf('\n');
      drawn += chalk.cyan(take(length === -1 ? text.length : length));
      return true;
    }

    const span = nextSpan(text, lastTaken);
    if (!span) return false;

    take(span.length);
    drawn += line === 'heading' ? chalk.bold.underline(span.drawn) : span.drawn;
    return true;
  }

  function write(piece: string): string {
    text += piece;
    drawn = '';

    while (text && (line ? continueLine() : startLine()));

    return drawn;
  }

  function end(): string {
    drawn = line || text ? write('\n') : '';
    drawRows();

    return drawn;
  }

  return { write, end, heldRow: () => rows.at(-1) };
}
