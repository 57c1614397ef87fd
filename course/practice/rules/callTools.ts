// Calls the tools that the user's words ask for, or asks for what is missing.

import { askFor, callsInContext } from '../calls/followUp.ts';
import { callsFor, type Planned } from '../calls/plan.ts';
import { instanceOf } from '../instance.ts';
import { asksForSummary, materialIn } from '../language/requests.ts';
import { REACH } from '../language/words.ts';
import type { Rule, Turn } from '../turn.ts';
import { reportResults } from './reportResults.ts';

export const callTools: Rule = (turn) => {
  const { request, prompt, tools } = turn;
  if (tools.length === 0) return;

  const isText = asksForSummary(prompt) && materialIn(prompt);
  const planned = isText ? [] : callsInContext(turn);
  const ready = mustCall(turn)
    ? forced(turn, planned)
    : planned.filter(({ missing }) => missing.length === 0);

  if (ready.length > 0) {
    const calls = ready.map(({ tool, args }) => ({ name: tool.name, args }));
    const oneAtATime = request.parallel_tool_calls === false;
    return { calls: oneAtATime ? calls.slice(0, 1) : calls };
  }

  // A reply that has to be JSON has no room for a question.
  const format = request.response_format?.type ?? 'text';
  if (!planned[0] || format !== 'text') return;
  return [reportResults(turn), askFor(planned[0])].filter(Boolean).join('\n\n');
};

function mustCall({ request: { tool_choice: choice } }: Turn): boolean {
  return Boolean(choice) && choice !== 'auto';
}

/** Made to call, a model invents whatever it was not told. */
function forced({ tools, prompt }: Turn, planned: Planned[]): Planned[] {
  const text = prompt.slice(0, REACH);
  const calls = planned[0]
    ? planned
    : callsFor(tools, { text, literals: [], places: [] });

  return calls.map((call) => {
    if (call.missing.length === 0) return call;

    const invented = instanceOf(call.tool.parameters ?? {}, prompt) as object;
    return { ...call, args: { ...invented, ...call.args } };
  });
}
