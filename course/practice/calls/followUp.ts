// Messages that make sense only with the turn before: the answer to a
// question that the model asked, and "what about Lima?".

import { placesIn } from '../language/places.ts';
import { isQuestion } from '../language/requests.ts';
import { REACH } from '../language/words.ts';
import { lastAnswer, type Turn, turnBefore } from '../turn.ts';
import { clausesOf } from './clauses.ts';
import { nextCalls, type Planned } from './plan.ts';

const ASKED = /^To call `[\w-]+` I need `(.+?)`/m;
const AGAIN = /^(and|(and )?(what|how) about|now)\b/i;
const MAX_TURNS_BACK = 5;

export function askFor({ tool, missing: [key = ''] }: Planned): string {
  const hint = tool.parameters?.properties?.[key]?.description;
  const about = hint ? ` (${String(hint).replace(/\.$/, '')})` : '';
  return `To call \`${tool.name}\` I need \`${key}\`${about}. What should it be?`;
}

/** The calls that the prompt asks for, read with the turns before it. */
export function callsInContext(turn: Turn): Planned[] {
  const answers: [key: string, answer: string][] = [];
  let current: Turn | undefined = turn;

  for (let back = 0; current && back < MAX_TURNS_BACK; back++) {
    const key = ASKED.exec(lastAnswer(current) ?? '')?.[1];
    if (!key || !isAnswer(current)) break;

    answers.push([key, current.prompt]);
    current = turnBefore(current);
  }

  if (!current) return [];
  if (answers.length === 0) {
    const own = nextCalls(turn, turn.prompt);
    return own.length > 0 ? own : askAgain(turn);
  }

  const results = [...current.results, ...turn.results];
  return nextCalls({ ...current, results }, current.prompt, new Map(answers));
}

function isAnswer(turn: Turn): boolean {
  const { prompt } = turn;
  const backsOut = /^(no|never ?mind|cancel|stop|forget it|thanks)\b/i;
  if (backsOut.test(prompt) || isQuestion(prompt)) return false;
  if (/^my\b/i.test(prompt)) return false;

  // One word is an answer even if it is a tool's word: a note called "weather".
  if (!prompt.includes(' ')) return true;
  return nextCalls({ ...turn, results: [] }, prompt).length === 0;
}

/** Uses the last turn's tools again, on the new place. */
function askAgain(turn: Turn): Planned[] {
  const places = placesIn(turn.prompt.slice(0, REACH));
  const isAgain = AGAIN.test(turn.prompt) && turn.prompt.split(' ').length < 7;
  if (!isAgain || places.length === 0) return [];
  if (clausesOf(turn.prompt, turn.tools, []).length > 0) return [];

  const names = new Set(turnBefore(turn)?.results.map(({ name }) => name));
  const tools = turn.tools.filter(({ name }) => names.has(name));
  const asked = tools.map(({ name }) => name).join(' and ');

  return nextCalls(
    { ...turn, tools },
    `${asked} in ${places.join(' and ')}`,
  ).filter(({ missing }) => missing.length === 0);
}
