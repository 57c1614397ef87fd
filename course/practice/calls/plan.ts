// Working out which calls a turn still needs. Nothing is kept between
// requests: the plan is made afresh, and the results so far are ticked off.

import { isDeepStrictEqual } from 'node:util';
import { factsAmong } from '../language/facts.ts';
import { placesIn } from '../language/places.ts';
import { REACH } from '../language/words.ts';
import { type ChatFunction, textOf } from '../protocol.ts';
import { describe, outcomeOf } from '../results.ts';
import { propertiesOf } from '../schemas.ts';
import { lastAnswer, type Result, type Turn } from '../turn.ts';
import { type Filled, fillArguments } from './arguments.ts';
import { fit, subjectOf } from './choose.ts';
import { clausesOf } from './clauses.ts';
import { type Clues, isContent, REFERS_BACK } from './strings.ts';

export interface Planned extends Filled {
  tool: ChatFunction;
}

/** The calls to make next. Some may lack an argument. */
export function nextCalls(
  turn: Turn,
  prompt: string,
  answers?: Clues['answers'],
): Planned[] {
  const literals: string[] = [];
  const clauses = clausesOf(prompt, turn.tools, literals);
  const places = nearbyPlaces(turn, clauses, prompt);

  const unclaimed = [...turn.results];
  const planned: Planned[] = [];
  const open: Planned[] = [];
  let step: Result[] = [];
  let previous = lastAnswer(turn);

  for (const { text, isLater } of clauses) {
    const clues = { text, literals, places, answers };
    const [draft] = callsFor(turn.tools, clues);

    if (planned.length > 0 && (isLater || awaitsText(text, draft))) {
      if (open.length > 0) break;
      if (step.some((result) => outcomeOf(result) !== 'done')) return [];

      previous = step.map(({ content }) => describe(content)).join('\n\n');
      step = [];
    }

    const calls = callsFor(turn.tools, { ...clues, previous }).filter(
      (call) => !planned.some((other) => isDeepStrictEqual(other, call)),
    );
    planned.push(...calls);

    // A client may have rewritten a call's arguments, so the name will do.
    const exact = calls.map((call) => claim(unclaimed, call, true));
    for (const [i, call] of calls.entries()) {
      const result = exact[i] ?? claim(unclaimed, call, false);
      if (result) step.push(result);
      else open.push(call);
    }
  }

  return open;
}

/** The calls to the one tool that best fits a clause. */
export function callsFor(
  tools: ChatFunction[],
  clues: Omit<Clues, 'subject'>,
): Planned[] {
  const ranked = tools.map((tool) => {
    const calls = fillArguments(tool.parameters ?? {}, {
      ...clues,
      subject: subjectOf(tool),
    }).map((filled) => ({ ...filled, tool }));

    // Of two tools that fit alike, the one that can use the words wins.
    const { args = {}, missing = [] } = calls[0] ?? {};
    const used = Object.values(args).some((value) => value !== null);
    const bonus = (missing.length === 0 ? 1 : 0) + (used ? 0.75 : 0);
    const score = fit(clues.text, tool);
    return { calls, score: score && score + bonus };
  });

  return ranked.sort((a, b) => b.score - a.score)[0]?.calls ?? [];
}

/** "... and save it" needs the result of what came before. */
function awaitsText(text: string, call: Planned | undefined): boolean {
  if (!call || !REFERS_BACK.test(text)) return false;

  const schema = call.tool.parameters ?? {};
  return propertiesOf(schema, schema).some(
    ([key, property]) =>
      call.missing.includes(key) &&
      (isContent(key, property) || property.type !== 'string'),
  );
}

function claim(
  results: Result[],
  call: Planned,
  exactly: boolean,
): Result | undefined {
  const index = results.findIndex(
    ({ name, args }) =>
      name === call.tool.name &&
      (!exactly || isDeepStrictEqual(args, call.args)),
  );
  return index < 0 ? undefined : results.splice(index, 1)[0];
}

/** The places that a clause may mean without naming them. */
function nearbyPlaces(
  turn: Turn,
  clauses: { text: string }[],
  prompt: string,
): string[] {
  const opening = prompt.slice(0, REACH);
  const inClauses = clauses.flatMap(({ text }) => placesIn(text));
  if (inClauses.length > 0) return [...new Set(inClauses)];

  const inPrompt = placesIn(opening);
  if (inPrompt.length > 0) return inPrompt;

  if (/\bthere\b/i.test(opening)) {
    const said = turn.earlier.filter(({ role }) => role === 'user').slice(-5);
    const lists = said.map((each) => placesIn(textOf(each).slice(0, REACH)));
    return lists.findLast((list) => list.length > 0) ?? [];
  }

  if (!/\b(here|home|i live|my (city|town))\b/i.test(opening)) return [];
  const home = factsAmong(turn.earlier).findLast(({ topic }) =>
    /live in|city|town/i.test(topic),
  );
  return home ? [home.value] : [];
}
