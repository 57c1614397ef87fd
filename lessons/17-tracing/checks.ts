import { setImmediate as later } from 'node:timers/promises';
import { SpanStatusCode } from '@opentelemetry/api';
import { withSpan } from '#agent/tracing/span.ts';
import { saveSpansWith } from '#agent/tracing/spanParts.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { mustHave, record, spanNamed, textOf } from './rig.ts';
import { wrapperChecks } from './wrapperChecks.ts';

const inSpan = 'tracing/span.ts withSpan';

export const checks: Check[] = [
  check('A span lasts as long as its work', inSpan, async () => {
    let wasOpen = false;

    const spans = await record(async () => {
      const result = await withSpan('bake', { loaves: 2 }, async (span) => {
        await later();
        wasOpen = span?.isRecording();
        return 'bread';
      });
      mustEqual(result, 'bread', 'Give back what the work gives.');
    });

    must(
      wasOpen,
      'The span ended before the work did, or was not passed to it. Use `await work(span)`.',
    );
    mustHave(spanNamed('bake', spans), { loaves: 2 });
  }),

  check('Spans nest, even when work overlaps', inSpan, async () => {
    const bake = (name: string): Promise<void> =>
      withSpan(name, {}, async () => {
        await later();
        await withSpan(`mix ${name}`, {}, () => later());
      });

    const spans = await record(() => Promise.all([bake('rye'), bake('bun')]));

    for (const name of ['rye', 'bun']) {
      must(
        spanNamed(`mix ${name}`, spans).parentSpanContext?.spanId ===
          spanNamed(name, spans).spanContext().spanId,
        `"mix ${name}" is not a child of "${name}". Run the work inside \`startActiveSpan\`.`,
      );
    }
  }),

  check('A failure is marked, and thrown again', inSpan, async () => {
    const error = new RangeError('PIN 4321 is wrong');

    const spans = await record(async () => {
      const thrown = await mustThrow(
        () => withSpan('pay', {}, () => Promise.reject(error)),
        'The work threw, and `withSpan` hid it. Throw the error again.',
      );
      must(thrown === error, 'Throw the very error that you caught.');
    });

    const span = spanNamed('pay', spans);
    must(
      span.status.code === SpanStatusCode.ERROR,
      'The span looks fine. Call `markFailed` before it ends.',
    );
    mustHave(span, { 'error.type': 'RangeError' });
    must(
      !textOf(spans).includes('4321'),
      "The span holds the error's message, which can quote anything. Leave it to `markFailed`.",
    );
  }),

  check('The outermost span waits for the save', inSpan, async () => {
    for (const work of [() => 'fine', () => Promise.reject(new Error('No'))]) {
      await record(async (ended) => {
        const saves: number[] = [];
        saveSpansWith(async () => {
          const count = ended.length;
          await later();
          saves.push(count);
        });

        const outer = withSpan('outer', {}, () => withSpan('inner', {}, work));
        await outer.catch(() => undefined);

        must(
          saves.length > 0,
          'The program may exit as soon as the outermost span is over, even if it failed. First `await saveSpans()`.',
        );
        mustEqual(
          saves,
          [2],
          'Save once, after the outermost span has ended. These are the numbers of ended spans at each save.',
        );
      });
    }
  }),

  ...wrapperChecks,
];
