import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Your first tool',
  goal: 'Describe a tool to the model, and see it ask for a call.',
  writes: {
    'tool.ts': ['defineTool'],
    'llm.ts': [],
    'agent.ts': ['runAgent'],
  },
  gives: ['history.ts', 'toolResult.ts'],
  hints: [
    'Take the files in order. `defineTool` mostly copies fields from `spec`. `runLLM` gains one `if`. `runAgent` is the `respond` function of `programs/03-memory.ts`, with tools.',
    '`zodFunction` and `looseFunction` both take `{ name, description, parameters }`. In `runLLM`, declare `const body: Body = { model, messages }` and add three keys when there are tools. In `runAgent`, default values do the choosing: `const { memory = openMemory(), llm = runLLM } = options`.',
    `\`defineTool\` returns \`{ name, definition, needsApproval, timeoutMs, parse, run }\`. The middle of \`runAgent\` is:

    const { message, usage } = await llm({
      messages: [{ role: 'system', content: system }, ...history, question],
      tools,
    });
    await memory.addMessages([question, message]);
    onEvent?.({ type: 'reply', message, usage });`,
  ],
};
