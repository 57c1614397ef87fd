import {
  type Attributes,
  context,
  ROOT_CONTEXT,
  trace,
} from '@opentelemetry/api';

// Short, so that a program which is killed loses little.
const longestWaitMs = 100;

export interface SpanBatch<Item> {
  add(items: Item[]): void;
  /** Makes a span of what is waiting, if anything is. */
  record(): void;
}

/** For what is too frequent to have a span each time: neighbours share one. */
export function spanBatch<Item>(
  name: string,
  attributesOf: (items: Item[]) => Attributes,
): SpanBatch<Item> {
  const waiting: Item[] = [];
  let parent = ROOT_CONTEXT;
  let timer: NodeJS.Timeout | undefined;

  function add(items: Item[]): void {
    // A span has only one parent.
    if (context.active() !== parent) record();
    parent = context.active();

    for (const item of items) waiting.push(item);
    timer ??= setTimeout(record, longestWaitMs).unref();
  }

  function record(): void {
    clearTimeout(timer);
    timer = undefined;
    if (waiting.length === 0) return;

    const items = waiting.splice(0);
    const span = trace.getTracer('agentlings').startSpan(name, {}, parent);

    if (span.isRecording()) span.setAttributes(attributesOf(items));
    span.end();
  }

  return { add, record };
}
