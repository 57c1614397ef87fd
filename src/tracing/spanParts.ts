import {
  type Attributes,
  type Span,
  SpanKind,
  type SpanOptions,
  SpanStatusCode,
} from '@opentelemetry/api';

/** OpenTelemetry calls a span a client if it waits on another service. */
export function spanOptions(attributes: Attributes): SpanOptions {
  const isRemote = 'gen_ai.request.model' in attributes;

  return { attributes, kind: isRemote ? SpanKind.CLIENT : SpanKind.INTERNAL };
}

/**
 * Records what kind of error it was. Its message is left out, because a
 * message can quote the very text that a guardrail refused.
 */
export function markFailed(span: Span, error: unknown): void {
  span.setStatus({ code: SpanStatusCode.ERROR });
  span.setAttribute('error.type', typeOf(error));
}

function typeOf(error: unknown): string {
  if (!(error instanceof Error)) return '_OTHER';

  // A ModelError has a kind, and one of Node's own errors has a code.
  const { name, kind, code } = error as Error & Record<string, unknown>;
  const detail = kind ?? code;

  return typeof detail === 'string' ? `${name}.${detail}` : name;
}

let save = async (): Promise<void> => undefined;

/** Waits until every span so far is stored. It never throws. */
export function saveSpans(): Promise<void> {
  return save();
}

/** Set from outside, so that code with spans in it need not load the SDK. */
export function saveSpansWith(how: () => Promise<void>): void {
  save = how;
}
