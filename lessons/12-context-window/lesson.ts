import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Context window',
  goal: 'Send only the newest turns, and a summary of all the rest.',
  writes: {
    'context/window.ts': ['fitWindow', 'withWindow'],
    'context/summarise.ts': ['summarise'],
  },
  gives: [
    'context/bookmark.ts',
    'context/budget.ts',
    'context/faults.ts',
    'context/quote.ts',
    'context/shorten.ts',
    'context/summary.ts',
    'context/tokens.ts',
    'context/turns.ts',
  ],
  hints: [
    'Think in turns, never in messages. Start with the last turn, which always goes, and walk backwards. For each older turn, ask whether the window would still fit with it.',
    'The room for turns is `budget.tokens - countTokens(system, request.tools)`. In `withWindow`, keep `tokens` in a variable inside the function that you return, and write `return await llm(...)`: without the `await`, the error escapes your `try`. In `summarise`, build a new request. Do not spread the old one.',
    `\`fitWindow\` has this outline:

    let kept = shorten(turns.pop() ?? [], room);
    for (const turn of turns.reverse()) {
      const longer = [...turn, ...kept];
      // break if longer has too many messages or tokens
      kept = longer;
    }

\`withWindow\` loops: fit, try the model, and in the catch either throw or set \`tokens = fewerTokens(messages, request.tools)\`. The user message of \`summarise\` is \`soFar\`, then \`messages.map(lineOf).join('\\n')\`.`,
  ],
};
