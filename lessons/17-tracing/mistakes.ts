import type { Mistake } from '../../course/lessons/lesson.ts';

export const mistakes: Mistake[] = [
  {
    name: 'does not await the work',
    file: 'tracing/span.ts',
    replace: 'return await work(span)',
    with: 'return work(span)',
    says: 'ended before the work did',
  },
  {
    name: "records an error's message",
    file: 'tracing/span.ts',
    replace: 'markFailed(span, error);',
    with: 'markFailed(span, error); span.recordException(error as Error);',
    says: "holds the error's message",
  },
  {
    name: 'does not wait for the save',
    file: 'tracing/span.ts',
    replace: 'await saveSpans()',
    with: 'saveSpans()',
    says: 'exit as soon as',
  },
  {
    name: 'drops needsApproval',
    file: 'tracing/wrappers.ts',
    replace: '...tool,',
    with: 'name: tool.name, definition: tool.definition, parse: tool.parse,',
    says: 'would run without asking',
  },
  {
    name: "records the user's message as it was typed",
    file: 'tracing/wrappers.ts',
    replace: 'const result = await agent(',
    with: "span.setAttribute('input', options.userMessage ?? ''); const result = await agent(",
    says: 'a guardrail took out',
  },
];
