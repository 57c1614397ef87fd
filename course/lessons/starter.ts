import { parseSync, type Span, Visitor } from 'oxc-parser';
import { answerText } from './answer.ts';
import type { Edition } from './catalog.ts';

/** A new file as the learner gets it: the answer, less the part they write. */
export function starterText(edition: Edition): string {
  const { file, lesson } = edition;
  let text = answerText(edition);

  for (const name of lesson.writes[file] ?? []) {
    const span = findDefinition(file, text, name);
    const todo = `throw new Error('TODO: write ${name} in ${file}');`;

    const lineStart = text.lastIndexOf('\n', span.end - 1) + 1;
    const indent = /^ */.exec(text.slice(lineStart))?.[0];
    const gap = lesson.stubs?.[name] ?? `{\n${indent}  ${todo}\n${indent}}`;

    text = text.slice(0, span.start) + gap + text.slice(span.end);
  }

  return text;
}

/** Where the body of a function, or the value of a constant, lies. */
function findDefinition(file: string, text: string, name: string): Span {
  const found: Span[] = [];

  new Visitor({
    FunctionDeclaration({ id, body }): void {
      if (id?.name === name && body) found.push(body);
    },
    VariableDeclarator({ id, init }): void {
      if ('name' in id && id.name === name && init) found.push(init);
    },
  }).visit(parseSync(file, text).program);

  if (found.length !== 1) {
    throw new Error(`${file} defines ${name} ${found.length} times, not once.`);
  }
  return found[0] as Span;
}
