import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Tracing',
  goal: 'See where the time and the tokens of a run went.',
  writes: {
    'tracing/span.ts': ['withSpan'],
    'tracing/wrappers.ts': ['traceAgent', 'traceLLM', 'traceTool'],
  },
  gives: ['tracing/', 'apps/trace/'],
  hints: [
    '`withSpan` is a `try`, `catch` and `finally` inside `startActiveSpan`. Once it works, each wrapper is a function that calls `withSpan` round the thing it wraps.',
    'Look at `trace.getActiveSpan()` before you start your span, not inside it. Write `return await work(span)`: a bare `return` leaves the `try` before the work is over. In `finally`, end the span first and save second.',
    `The model's wrapper is:

    return (request) => {
      const attributes = modelAttributes(request);
      const name = \`chat \${attributes['gen_ai.request.model']}\`;

      return withSpan(name, attributes, async (span) => {
        const reply = await llm(request);
        // Set the two token attributes from reply.usage.
        return reply;
      });
    };

The agent's has the same shape. The tool's is \`{ ...tool, run: (args, options) => withSpan(…) }\`.`,
  ],
};
