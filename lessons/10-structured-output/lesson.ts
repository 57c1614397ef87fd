import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Structured output',
  goal: 'Get typed, checked data from a model, and make flashcards with it.',
  writes: { 'llm.ts': [], 'generateObject.ts': ['generateObject'] },
  gives: ['model/format.ts'],
  hints: [
    'Start with `runLLM`: one `if`, beside the one for tools. Then write `generateObject` for a model that gets it right first time, and only then put a loop round the call.',
    'Make `format`, `messages` and a `usage` of zeros before the loop. Each time round: call the model, add to `usage`, throw if `message.refusal` is set, and `await readObject(schema, message.content)`. Its result has `ok`, and then either `object` or `problem`.',
    `The loop is \`for (let attempt = 1; ; attempt++)\`, and it ends like this:

    const result = await readObject(schema, message.content);
    if (result.ok) return { object: result.object, usage };
    if (attempt === 2) throw new ModelError('reply', result.problem);

    messages = [...messages, message, { role: 'user', content: result.problem }];`,
  ],
};
