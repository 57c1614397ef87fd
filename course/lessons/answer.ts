import { readFileSync } from 'node:fs';
import { dirname, posix, relative, resolve } from 'node:path';
import { root } from '../../bin/bundle.js';
import { type Edition, editionsAt } from './catalog.ts';

const relativePath =
  /((?:from|import|import\(|new URL\()\s*')(\.\.?\/[^']*[^'/])/g;

/** An edition's text, with its imports pointing at workspace files. */
export function answerText({ file, source }: Edition): string {
  const text = readFileSync(source, 'utf8').replaceAll('\r\n', '\n');

  return text.replace(relativePath, (_, before: string, path: string) => {
    const target = relative(root, resolve(dirname(source), path))
      .replaceAll('\\', '/')
      .replace(/^(src|solutions\/[^/]+)\//, '');
    const fromFile = posix.relative(posix.dirname(file), target);

    return before + (fromFile.startsWith('.') ? fromFile : `./${fromFile}`);
  });
}

/** The text of every file once lesson `number` is done. */
export function answersAt(number: number): Map<string, string> {
  const editions = [...editionsAt(number).values()];

  return new Map(editions.map((each) => [each.file, answerText(each)]));
}
