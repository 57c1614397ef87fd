import { context, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import { AlwaysOnSampler, TracerProvider } from '@opentelemetry/sdk-trace';
import { setting, urlSetting } from '../config.ts';
import { messageOf } from '../errors.ts';
import { localRecorder } from './recorder.ts';
import { saveSpansWith } from './spanParts.ts';

/**
 * Switches tracing on, once for a program. A trace that cannot be saved or
 * sent never fails a run: `onNotice` is told, the first time.
 */
export async function startTracing(
  onNotice: (text: string) => void,
): Promise<void> {
  if (setting('OTEL_SDK_DISABLED')?.toLowerCase() === 'true') return;

  function warnOnce(what: string): (error: unknown) => void {
    let hasWarned = false;

    return (error) => {
      if (!hasWarned) onNotice(`${what} ${messageOf(error)}`);
      hasWarned = true;
    };
  }

  const spanProcessors = [localRecorder(warnOnce('A trace was not saved.'))];

  if (wantsOtlp()) {
    const { otlpSender } = await import('./otlp.ts');
    spanProcessors.push(
      otlpSender(warnOnce('A trace did not reach the OTLP endpoint.')),
    );
  }

  const resource = defaultResource()
    .merge(resourceFromAttributes({ 'service.name': 'agentlings' }))
    .merge(detectResources({ detectors: [envDetector] }));

  const sampler = new AlwaysOnSampler();
  const provider = new TracerProvider({ resource, sampler, spanProcessors });
  if (!trace.setGlobalTracerProvider(provider)) return;

  // This is how a span finds its parent across `await`, with nothing passed.
  context.setGlobalContextManager(new AsyncLocalStorageContextManager());

  saveSpansWith(async () => {
    await Promise.allSettled(spanProcessors.map((each) => each.forceFlush()));
  });
}

function wantsOtlp(): boolean {
  if (setting('OTEL_TRACES_EXPORTER') === 'none') return false;

  return Boolean(
    urlSetting('OTEL_EXPORTER_OTLP_TRACES_ENDPOINT') ??
      urlSetting('OTEL_EXPORTER_OTLP_ENDPOINT'),
  );
}
