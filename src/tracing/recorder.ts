import { type HrTime, trace } from '@opentelemetry/api';
import type { ReadableSpan, SpanProcessor } from '@opentelemetry/sdk-trace';
import { mainThread } from '../config.ts';
import { maskData } from '../text/secrets.ts';
import { nextPosition } from './position.ts';
import { deleteOldTraces, type SpanRow, writeSpans } from './spanTable.ts';

const saveEveryMs = 1000;
const sweepEveryMs = 60_000;

/**
 * Keeps spans in the SQL database, a batch at a time. Open spans are saved too,
 * so a run that hangs or is killed still shows how far it got.
 */
export function localRecorder(
  onError: (error: unknown) => void,
): SpanProcessor {
  const places = new WeakMap<object, { user: string; position: number }>();
  const unsaved = new Set<ReadableSpan>();

  let nextSweep = 0;
  let timer: NodeJS.Timeout | undefined;
  let lastSave = Promise.resolve();

  function saveSoon(span: ReadableSpan): void {
    unsaved.add(span);
    timer ??= setTimeout(save, saveEveryMs).unref();
  }

  function save(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;

    lastSave = lastSave.then(writeUnsaved).catch(onError);
    return lastSave;
  }

  async function writeUnsaved(): Promise<void> {
    const spans = [...unsaved];
    unsaved.clear();
    if (spans.length === 0) return;

    const masked = maskData(spans.map((span) => span.attributes));
    const rows = spans.map(
      (span, index): SpanRow => ({
        traceId: span.spanContext().traceId,
        spanId: span.spanContext().spanId,
        parentId: span.parentSpanContext?.spanId ?? null,
        user: places.get(span)?.user ?? mainThread.user,
        position: places.get(span)?.position ?? 0,
        name: span.name,
        started: milliseconds(span.startTime),
        ms: span.ended ? milliseconds(span.duration) : null,
        attributes: masked[index] ?? {},
      }),
    );

    await writeSpans(rows);

    if (Date.now() < nextSweep) return;
    nextSweep = Date.now() + sweepEveryMs;
    await deleteOldTraces();
  }

  return {
    onStart(span, context): void {
      // A span belongs to its parent's user, so that /forget finds them all.
      const parent = trace.getSpan(context);
      const inherited = parent && places.get(parent)?.user;
      const user = span.attributes['user.id'] ?? inherited ?? mainThread.user;

      places.set(span, { user: String(user), position: nextPosition() });
      saveSoon(span);
    },
    onEnd: saveSoon,
    forceFlush: save,
    shutdown: save,
  };
}

function milliseconds([seconds, nanoseconds]: HrTime): number {
  return seconds * 1000 + nanoseconds / 1e6;
}
