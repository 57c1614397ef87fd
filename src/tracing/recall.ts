import {
  type Context,
  context,
  createContextKey,
  type Span,
  trace,
} from '@opentelemetry/api';
import { startsTurn } from '../context/turns.ts';
import type { LLM, LLMReply, LLMRequest } from '../types.ts';
import { markFailed } from './spanParts.ts';

const name = 'retrieval recall';
const attributes = {
  'gen_ai.operation.name': 'retrieval',
  'gen_ai.data_source.id': 'recall',
};

const recalling = createContextKey('recalling');

interface Recalling {
  span: Span;
  outside: Context;
}

/**
 * Does what `remember(llm)` does, with a span for each turn's recall. Recall
 * wraps the model, so the span ends as soon as the model is asked. Otherwise
 * the model's time would be counted as recall's.
 */
export function traceRecall(remember: (llm: LLM) => LLM, llm: LLM): LLM {
  const remembering = remember((request) => {
    const open = openRecall();
    if (!open) return llm(request);

    end(open.span);
    return context.with(open.outside, llm, undefined, request);
  });

  async function firstStep(request: LLMRequest): Promise<LLMReply> {
    const outside = context.active();
    const span = trace.getTracer('agentlings').startSpan(name, { attributes });
    const inside = trace
      .setSpan(outside, span)
      .setValue(recalling, { span, outside });

    try {
      return await context.with(inside, remembering, undefined, request);
    } catch (error) {
      if (span.isRecording()) markFailed(span, error);
      throw error;
    } finally {
      end(span);
    }
  }

  // Later steps of a turn use what the first step recalled.
  return (request) =>
    startsTurn(request) ? firstStep(request) : remembering(request);
}

/** For `onFault`: a turn goes on without recall, but its span says so. */
export function markRecallFailed(error: unknown): void {
  const span = openRecall()?.span;

  if (span?.isRecording()) markFailed(span, error);
}

function openRecall(): Recalling | undefined {
  return context.active().getValue(recalling) as Recalling | undefined;
}

function end(span: Span): void {
  if (span.isRecording()) span.end();
}
