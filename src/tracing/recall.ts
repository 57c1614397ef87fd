import {
  type Context,
  context,
  createContextKey,
  type Span,
} from '@opentelemetry/api';
import { startsTurn } from '../context/turns.ts';
import type { LLM } from '../types.ts';
import { withSpan } from './span.ts';

const name = 'retrieval recall';
const attributes = {
  'gen_ai.operation.name': 'retrieval',
  'gen_ai.data_source.id': 'recall',
};

const recalling = createContextKey('recalling');

/**
 * Does what `remember(llm)` does, with a span for each turn's recall. Recall
 * wraps the model, so the span ends as soon as the model is asked. Otherwise
 * the model's time would be counted as recall's.
 */
export function traceRecall(remember: (llm: LLM) => LLM, llm: LLM): LLM {
  const remembering = remember((request) => {
    const open = context.active().getValue(recalling) as
      | { span: Span; outside: Context }
      | undefined;

    open?.span.end();
    return context.with(open?.outside ?? context.active(), () => llm(request));
  });

  return (request) => {
    // Later steps of a turn use what the first step recalled.
    if (!startsTurn(request)) return remembering(request);

    const outside = context.active();

    return withSpan(name, attributes, (span) => {
      const inside = context.active().setValue(recalling, { span, outside });
      return context.with(inside, () => remembering(request));
    });
  };
}
