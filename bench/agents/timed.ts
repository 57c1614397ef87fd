// Times some turns: node timed.ts AGENT STEPS WORDS whole|streamed [TURNS]

import { answerWords, messageFor, type Plan } from '../mock/plan.ts';
import { type Ask, counts } from './task.ts';

const [agent, steps, words, mode, turns = '1'] = process.argv.slice(2);
const { ask }: { ask: Ask } = await import(`./${agent}.ts`);

async function timeTurn(plan: Plan): Promise<number> {
  const pieces: string[] = [];
  const onText = (text: string): void => {
    if (text) pieces.push(text);
  };
  counts.toolRuns = 0;

  const started = performance.now();
  const answer = await ask({
    message: messageFor(plan),
    maxSteps: plan.steps,
    onText: mode === 'streamed' ? onText : undefined,
  });
  const time = performance.now() - started;

  const expected = answerWords(plan.words).join('');
  if (answer !== expected) throw new Error('The answer is wrong.');

  if (counts.toolRuns !== plan.steps - 1) {
    throw new Error(`The tool ran ${counts.toolRuns} times.`);
  }

  const allStreamed =
    pieces.length === plan.words && pieces.join('') === expected;
  if (mode === 'streamed' && !allStreamed) {
    throw new Error(`The ${pieces.length} streamed pieces are not the deltas.`);
  }

  return time;
}

// A short turn first loads whatever the library loads only on first use.
await timeTurn({ steps: 2, words: 5 });

let total = 0;
for (let turn = 0; turn < Number(turns); turn++) {
  total += await timeTurn({ steps: Number(steps), words: Number(words) });
}

console.log(total / Number(turns));
