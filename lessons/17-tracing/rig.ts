import { context, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import {
  NoopSpanProcessor,
  type ReadableSpan,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import { saveSpansWith } from '#agent/tracing/spanParts.ts';
import { must, mustEqual, show } from '../../course/check/check.ts';

/** The spans that end during `work`, in the order that they end. */
export async function record(
  work: (ended: ReadableSpan[]) => Promise<unknown>,
): Promise<ReadableSpan[]> {
  const ended: ReadableSpan[] = [];
  const collector = new NoopSpanProcessor();
  collector.onEnd = (span) => ended.push(span);

  context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  trace.setGlobalTracerProvider(
    new TracerProvider({ spanProcessors: [collector] }),
  );

  try {
    await work(ended);
    return ended;
  } finally {
    trace.disable();
    context.disable();
    saveSpansWith(async () => undefined);
  }
}

export function spanNamed(name: string, spans: ReadableSpan[]): ReadableSpan {
  const span = spans.find((each) => each.name === name);

  must(span, `No span called "${name}" was ended.`, {
    seen: show(spans.map((each) => each.name)),
  });
  return span;
}

export function mustHave(span: ReadableSpan, attributes: object): void {
  for (const [key, value] of Object.entries(attributes)) {
    mustEqual(span.attributes[key], value, `"${span.name}" needs ${key}.`);
  }
}

export function textOf(spans: ReadableSpan[]): string {
  return JSON.stringify(spans.map((s) => [s.attributes, s.events, s.status]));
}
