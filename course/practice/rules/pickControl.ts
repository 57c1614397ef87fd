// Picks one of a page's numbered controls, by the words that it shares with the
// instruction. It knows no meanings, so "the cheapest" is beyond it.

import { instanceOf } from '../instance.ts';
import { pageIn } from '../language/page.ts';
import { keywords } from '../language/words.ts';
import type { Rule } from '../turn.ts';

const CONTROL =
  /^(\d+)\. (\w+) ("(?:\\.|[^"\\])*")(.*?)(?: options (\[.*\]))?$/;
const QUOTED = /["“](.*?)["”]/;
const ADDRESS = /\b(?:(?:at|on) )?https?:\/\/\S+/g;
const FIELD = /^(textbox|searchbox|spinbutton|combobox)$/;

/** Words for how to use a control, which say nothing of which one. */
const HOW = keywords(`click press open go follow type enter fill select choose
  tick untick check uncheck button link box field page find observe`);

interface Candidate {
  number: number;
  role: string;
  options: string[];
  score: number;
}

export const pickControl: Rule = ({ request, prompt }) => {
  const schema = request.response_format?.json_schema?.schema;
  const page = pageIn(prompt);
  if (!page || !schema?.properties?.control) return;

  const instruction = page.instruction.replace(ADDRESS, '');
  const quoted = QUOTED.exec(instruction)?.[1];

  const [best, next] = page.lines
    .flatMap((line) => rate(line, instruction) ?? [])
    .sort((a, b) => b.score - a.score);
  const isClear = best && best.score > (next?.score ?? 0);

  return JSON.stringify({
    ...(instanceOf(schema, '') as object),
    control: isClear ? best.number : null,
    ...(isClear ? howToUse(best, instruction, quoted) : { text: '' }),
  });
};

/** Undefined unless the control has most of the words that were asked for. */
function rate(line: string, instruction: string): Candidate | undefined {
  const [, number, role = '', name = '', rest = '', list = '[]'] =
    CONTROL.exec(line) ?? [];
  if (!number) return;

  // For a field, a quotation is what to type. For the rest, it is their name.
  const naming = FIELD.test(role)
    ? instruction.replace(QUOTED, '')
    : instruction;
  const asked = keywords(naming).filter((word) => !HOW.includes(word));

  const own = keywords(`${name} ${list}`);
  const around = keywords(rest);
  const found = asked.filter((word) => [...own, ...around].includes(word));
  if (found.length <= asked.length / 2) return;

  // Between equals, the one whose own name says just what was asked.
  const named = own.filter((word) => asked.includes(word)).length;
  const score = found.length + named / (own.length + 1);

  return { number: Number(number), role, options: JSON.parse(list), score };
}

function howToUse(
  { role, options }: Candidate,
  instruction: string,
  quoted?: string,
): { method: string; text: string } {
  if (options.length > 0) {
    const said = instruction.toLowerCase();
    const option = options.find((each) => said.includes(each.toLowerCase()));

    return { method: 'select', text: option ?? '' };
  }

  if (FIELD.test(role) && quoted !== undefined) {
    return { method: role === 'searchbox' ? 'enter' : 'fill', text: quoted };
  }

  if (!/^(checkbox|radio|switch)$/.test(role)) {
    return { method: 'click', text: '' };
  }
  const isOff = /\b(untick|uncheck|off)\b/i.test(instruction);
  return { method: isOff ? 'uncheck' : 'check', text: '' };
}
