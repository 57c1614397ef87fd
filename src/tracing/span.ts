import { type Attributes, type Span, trace } from '@opentelemetry/api';
import { markFailed, saveSpans, spanOptions } from './spanParts.ts';

/**
 * Runs `work` inside a span, and gives back what it gives. Any span that
 * starts during the work becomes a child of this one. Until `startTracing`
 * is called, nothing is recorded.
 *
 * Attributes are names and numbers. Keep what people and models say out.
 */
export async function withSpan<T>(
  name: string,
  attributes: Attributes,
  work: (span: Span) => T | Promise<T>,
): Promise<T> {
  const tracer = trace.getTracer('agentlings');
  const isOutermost = trace.getActiveSpan() === undefined;

  return tracer.startActiveSpan(name, spanOptions(attributes), async (span) => {
    try {
      return await work(span);
    } catch (error) {
      markFailed(span, error);
      throw error;
    } finally {
      span.end();

      // The program may exit as soon as the outermost work is done.
      if (isOutermost) await saveSpans();
    }
  });
}
