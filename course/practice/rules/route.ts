// Acts as a router. It applies when the system prompt lists a team as
// `- name: description`, and the format has a choice among those names.

import { fit } from '../calls/choose.ts';
import { clausesOf } from '../calls/clauses.ts';
import { REFERS_BACK } from '../calls/strings.ts';
import { instanceOf } from '../instance.ts';
import { reveal } from '../language/literals.ts';
import { REACH } from '../language/words.ts';
import { type ChatFunction, textOf } from '../protocol.ts';
import { describe, outcomeOf } from '../results.ts';
import { propertiesOf, typeOf } from '../schemas.ts';
import type { Rule } from '../turn.ts';

const NOTE = /\n\n(?:Result of ([\w-]+)|Earlier answer):\n/;
const THEN = /,? (?:and )?(?:then|after that),? /i;
/** A report on something needs the research first. */
const REPORT_ON =
  /^.*?\b(?:write|draft|make) (an? [\w ]{0,20}report) (?:on|about) (.+?)(?=,? (?:and |then )+(?:save|store)|[.?!]?$)/i;
/** The least that `fit` gives when the words include a member's name. */
const NAMED = 3;

interface Part {
  member: string;
  text: string;
}

interface Decision {
  member?: string;
  reason: string;
  text: string;
}

export const route: Rule = ({ request, prompt, earlier }) => {
  const schema = request.response_format?.json_schema?.schema ?? {};
  const fields = propertiesOf(schema, schema);
  const [key, { enum: choices = [] } = {}] =
    fields.find(([, field]) => field.enum) ?? [];

  const roster = earlier.map(textOf).join('\n');
  const team = [...roster.matchAll(/^- ([\w-]+): (.*)$/gm)]
    .map(([, name = '', description]) => ({ name, description }))
    .filter(({ name }) => choices.includes(name));
  const ending = choices.find((each) => !team.some((m) => m.name === each));
  if (!key || team.length === 0 || !ending) return;

  const { member = ending, reason, text } = decide(prompt, team);
  const reply = { ...(instanceOf(schema, prompt) as object), [key]: member };

  const texts = fields
    .filter(([, field]) => typeOf(field) === 'string' && !field.enum)
    .map(([name]) => [name, /reason|why/i.test(name) ? reason : text]);
  return JSON.stringify({ ...reply, ...Object.fromEntries(texts) });
};

function decide(prompt: string, team: ChatFunction[]): Decision {
  const [asked = '', ...notes] = prompt.split(NOTE);
  const opening = asked.slice(0, REACH);
  const task = /\bresearch\b/i.test(opening)
    ? opening
    : opening.replace(REPORT_ON, 'Research $2, then write $1');
  const results = notes.filter((_, i) => i % 2 === 1 && notes[i - 1]);
  const parts = partsOf(task, team);

  const next = parts[results.length];
  const wentWrong = results.some(
    (content) => outcomeOf({ name: '', args: {}, content }) !== 'done',
  );

  if (next && !wentWrong) {
    const reason = `The words of the task point to ${next.member}.`;
    return { ...next, reason };
  }

  if (results.length === 0) {
    const names = team.map(({ name }) => name).join(', ');
    return {
      reason: 'No member fits the words of the task.',
      text:
        'I am the practice model, and choose a member by the words of its ' +
        `name or description. These words fit none of: ${names}.`,
    };
  }

  // Work that built on other work ends in the last result, which can stand.
  const isChain = THEN.test(task) && !/^[[{]/.test(results.at(-1) ?? '');
  const isWhole = results.length === 1 && !/^[[{]/.test(results[0] ?? '');
  return {
    reason: 'There is nothing more to ask for.',
    text: isChain || isWhole ? '' : results.map(describe).join('\n\n'),
  };
}

/** The task's clauses, each with the member that it fits best. */
function partsOf(task: string, team: ChatFunction[]): Part[] {
  const parts: Part[] = [];
  const literals: string[] = [];
  const trades = team.map((member) => ({ ...member, name: tradeOf(member) }));

  for (const clause of clausesOf(task, trades, literals)) {
    const text = reveal(clause.text, literals).replace(/[.!?]$/, '');
    const scores = trades.map((trade) => fit(clause.text, trade));
    const best = Math.max(...scores);
    const member = team[scores.indexOf(best)]?.name ?? '';

    // "And save it" is for the same member, unless it names another.
    const last = parts.at(-1);
    const goesOn = REFERS_BACK.test(text) && best < NAMED;

    if (last && (goesOn || last.member === member)) last.text += ` and ${text}`;
    else parts.push({ member, text });
  }

  return parts.map((part) => ({ ...part, text: `${part.text}.` }));
}

/** A "researcher" is also asked for by "research". */
function tradeOf({ name }: ChatFunction): string {
  return name.replace(/([a-z]{3,})[eo]r$/i, '$& $1');
}
