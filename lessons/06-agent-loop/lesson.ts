import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'The loop',
  goal: 'Ask, act, and ask again, until the model has an answer.',
  writes: { 'agent.ts': [] },
  gives: [],
  hints: [
    'You already have both halves: asking the model, and answering a call. Write each once, and put a loop round them.',
    'There are two loops. The outer one counts model calls up to `maxSteps`. The inner one goes through `message.tool_calls`. Return `done` from inside, and `stopped` after the outer loop ends.',
    `The outline is:

    for (let step = 0; step < maxSteps; step++) {
      // ask, save the reply, report it
      // no calls? return done
      for (const call of message.tool_calls ?? []) {
        // report it, run it, save the result, report that
      }
    }

For text, pass \`onText: onEvent && ((text) => onEvent({ type: 'text', text }))\`.`,
  ],
};
