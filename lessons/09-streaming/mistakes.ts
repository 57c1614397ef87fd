import type { Mistake } from '../../course/lessons/lesson.ts';

export const mistakes: Mistake[] = [
  {
    name: 'passes on all the text so far',
    file: 'model/deltas.ts',
    replace: 'onText(content);',
    with: 'onText(draft.content);',
    says: 'with only the new text',
  },
  {
    name: 'lets a later chunk erase the finish reason',
    file: 'model/deltas.ts',
    replace: 'if (choice.finish_reason) draft.finish = choice.finish_reason;',
    with: 'draft.finish = choice.finish_reason ?? undefined;',
    says: 'must not erase it',
  },
  {
    name: 'keeps only the last piece of the arguments',
    file: 'model/deltas.ts',
    replace: 'call.function.arguments +=',
    with: 'call.function.arguments =',
    says: 'Append the pieces',
  },
  {
    name: 'does not ask for the token counts',
    file: 'llm.ts',
    replace: 'stream: true, stream_options }',
    with: 'stream: true }',
    says: 'unless you ask with `include_usage`',
  },
  {
    name: 'leaves the signal out of the streamed request',
    file: 'llm.ts',
    replace: 'stream_options }, { signal })',
    with: 'stream_options })',
    says: 'Pass `{ signal }` when you stream',
  },
];
