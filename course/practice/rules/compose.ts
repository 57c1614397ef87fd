// Writes a report by setting out the material that it was handed. It adds a
// heading, and no sentence of its own.

import { callsFor } from '../calls/plan.ts';
import { outcomeOf } from '../results.ts';
import type { Rule } from '../turn.ts';
import { reportResults } from './reportResults.ts';

const WRITE = /\b(write|draft|compose)\b.{0,30}?\b(report|article|briefing)\b/i;
const SAVE = /\b(save|store|put)\b.*/i;

export const compose: Rule = (turn) => {
  const [request = '', ...paragraphs] = turn.prompt.split('\n\n');
  const kind = WRITE.exec(request.slice(0, 300))?.[2];
  if (!kind || paragraphs.length === 0) return;
  if (turn.request.response_format) return;

  // A line that only introduces a paragraph, such as "Notes:", is left out.
  const material = paragraphs
    .map((paragraph) => paragraph.replace(/^[\w -]+:\n/, ''))
    .join('\n\n');
  const text = `# Practice ${kind.toLowerCase()}\n\n${material}`;

  const [saving = ''] = SAVE.exec(request.slice(0, 300)) ?? [];
  const clues = { text: saving, literals: [], places: [], previous: text };
  const [call] = callsFor(turn.tools, clues);

  if (call?.missing.length === 0 && turn.results.length === 0) {
    return { calls: [{ name: call.tool.name, args: call.args }] };
  }

  const saved = turn.results.every((result) => outcomeOf(result) === 'done');
  const outcome = saved ? turn.results[0]?.content : reportResults(turn);
  return outcome ? `${text}\n\n${outcome}` : text;
};
