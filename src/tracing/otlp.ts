import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import {
  BatchSpanProcessor,
  type ReadableSpan,
  type SpanExporter,
  type SpanProcessor,
} from '@opentelemetry/sdk-trace';
import { setting } from '../config.ts';
import { AgentError } from '../errors.ts';
import { configuredSecrets, maskData } from '../text/secrets.ts';
import { withoutContent } from './content.ts';

// Each run waits for its spans to leave, so a collector that is down must not
// hold it up for the usual ten seconds.
const timeoutMillis = 2000;

/** Sends spans to the collector that the standard OTEL_ settings describe. */
export function otlpSender(onError: (error: unknown) => void): SpanProcessor {
  const protocol =
    setting('OTEL_EXPORTER_OTLP_TRACES_PROTOCOL') ??
    setting('OTEL_EXPORTER_OTLP_PROTOCOL');

  if (protocol && protocol !== 'http/protobuf') {
    throw new AgentError(
      `Traces cannot be sent as ${protocol}. Set OTEL_EXPORTER_OTLP_PROTOCOL ` +
        "to http/protobuf, and use the collector's HTTP port.",
    );
  }

  const hasOwnTimeout =
    setting('OTEL_EXPORTER_OTLP_TRACES_TIMEOUT') ??
    setting('OTEL_EXPORTER_OTLP_TIMEOUT');
  const otlp = new OTLPTraceExporter(hasOwnTimeout ? {} : { timeoutMillis });

  const exporter: SpanExporter = {
    export(spans, done) {
      otlp.export(fitToSend(spans), (result) => {
        if (result.error) onError(result.error);
        done(result);
      });
    },
    shutdown: () => otlp.shutdown(),
  };
  const batches = new BatchSpanProcessor({ exporter, maxQueueSize: 100_000 });

  return {
    onStart: (span, context) => batches.onStart(span, context),
    onEnd: (span) => batches.onEnd(span),
    shutdown: () => batches.shutdown(),

    // The second flush waits for batches that were already on their way.
    async forceFlush(): Promise<void> {
      await batches.forceFlush().catch(onError);
      await otlp.forceFlush();
    },
  };
}

function fitToSend(spans: ReadableSpan[]): ReadableSpan[] {
  const secrets = configuredSecrets();
  const sendsContent = /^(true|span_only|span_and_event)$/i.test(
    setting('OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT') ?? '',
  );

  return spans.map((span) => {
    const masked = maskData(span.attributes, secrets);
    const attributes = sendsContent ? masked : withoutContent(masked);

    // The span itself is shared with the local recorder, so it stays as it is.
    return Object.create(span, { attributes: { value: attributes } });
  });
}
