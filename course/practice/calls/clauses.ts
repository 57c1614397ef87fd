// Cutting a message into clauses, each of which asks for one tool.

import { hide, hideQuotes, isFull, MARK } from '../language/literals.ts';
import { asksToRecall, isStatement } from '../language/requests.ts';
import { REACH } from '../language/words.ts';
import type { ChatFunction } from '../protocol.ts';
import { fit } from './choose.ts';
import { PUT } from './strings.ts';

export interface Clause {
  text: string;
  /** It follows a "then", so the clauses before it must be answered first. */
  isLater: boolean;
}

const DICTATION =
  /,? (?:saying|(?:that|which) (?:says|reads)|with the (?:text|words|contents?))\b[:,]?\s*|:\s+/gi;
const LOOSE_DICTATION = / (?:with|that|containing|about) /gi;
const WITH = /^(.+) (?:with|containing) (the .+)$/i;
const THEN = /[,.;] (?:and )?(?:then|after that,?) | and then /gi;
// The "and" of "2 and 3" joins two numbers, not two clauses.
const BREAK =
  /(,? (?:and )?(?:then|after that),? |(?!(?<=\d) and \d),? (?:and|also) |(?<=[.?!;])(?<!\bSt\.) (?!then|after that)|, )/i;

export function clausesOf(
  prompt: string,
  tools: ChatFunction[],
  literals: string[],
): Clause[] {
  const asksForTool = (text: string) =>
    !isStatement(text) &&
    !asksToRecall(text) &&
    tools.some((tool) => fit(text, tool) > 0);

  const hidden = hideDictation(
    hideQuotes(prompt, literals),
    literals,
    asksForTool,
  );
  const parts = hidden.slice(0, REACH).replace(/\s+/g, ' ').split(BREAK);
  const clauses: Clause[] = [];

  for (let i = 0; i < parts.length; i += 2) {
    const [joint = '', text = ''] = [parts[i - 1], parts[i]];
    const last = clauses.at(-1);

    if (asksForTool(text)) {
      clauses.push({ text, isLater: /then|after/i.test(joint) });
    } else if (last && !isStatement(text)) {
      // "Weather in Oslo" and "Lima" are one clause.
      last.text += joint + text;
    }
  }

  return clauses.flatMap((clause) => {
    // "Save the weather in a note" is "the weather, then save it in a note".
    const [, verb, what, where] = PUT.exec(clause.text) ?? [];
    const [, action, content] = WITH.exec(clause.text) ?? [];
    const object = content ?? what ?? '';
    const rest = action ? `${action} with it` : `${verb} it ${where}`;
    if (!asksForTool(object) || !asksForTool(rest)) return clause;

    return [
      { ...clause, text: object },
      { text: rest, isLater: true },
    ];
  });
}

/** Hides all that is dictated to a tool after "saying" or ":". */
function hideDictation(
  text: string,
  literals: string[],
  asksForTool: (text: string) => boolean,
): string {
  const opening = text.slice(0, REACH);
  const starts = [...opening.matchAll(DICTATION)];

  // Text that runs out of reach must be taken whole, or it would be cut short.
  if (text.length > REACH) starts.push(...opening.matchAll(LOOSE_DICTATION));

  const start = starts.find(({ index }) =>
    text.slice(0, index).split(BREAK).some(asksForTool),
  );
  if (!start || isFull(literals)) return text;

  const rest = text.slice(start.index + start[0].length);
  const head = `${text.slice(0, start.index)} saying `;
  if (
    rest.search(MARK) === 0 &&
    /^.(\W*$|,? (and|called|named) |[,.] )/.test(rest)
  ) {
    return head + rest;
  }

  // Dictation runs to the end, unless a "then" goes on to another tool.
  const end = [...rest.slice(0, REACH).matchAll(THEN)].find((then) =>
    asksForTool(rest.slice(then.index + then[0].length, REACH)),
  )?.index;

  const tail = end === undefined ? '' : rest.slice(end);
  return (
    head +
    hide(rest.slice(0, end), literals) +
    hideDictation(tail, literals, asksForTool)
  );
}
