import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { tidyReply } from '../../src/model/reply.ts';
import { readStream } from '../../src/model/stream.ts';
import { call, calls, D, F, tools } from './streamFixtures.ts';

const target = { provider: 'some', model: 'model' };
const usage = { prompt_tokens: 7, completion_tokens: 2 };

const words = fc
  .array(fc.constantFrom('a', ' ', '\n', 'é', '🙂', '"', '{', '}', '<', 'th'))
  .map((parts) => parts.join(''));

const messages = fc.record({
  content: fc
    .tuple(fc.constantFrom('', ' ', '<think>a<</think>\n', '<thin'), words)
    .map(([start, rest]) => `${start}${rest}.`),
  reasoning_content: words.map((text) => `hm${text}`),
  tool_calls: fc
    .array(
      fc.record({ name: fc.constantFrom('weather', 'clock'), city: words }),
      { maxLength: 3 },
    )
    .map((list) =>
      list.map(({ name, city }, at) =>
        call(name, JSON.stringify({ city, at, more: {} }), { id: `id${at}` }),
      ),
    ),
});

/** How a provider labels the piece of a call, given which call and piece. */
const dialects = {
  openai: (index, { id }, isFirst) => ({ index, ...(isFirst && { id }) }),
  noIndex: (_, { id }, isFirst) => (isFirst ? { id } : {}),
  indexZero: (_, { id }, isFirst) => ({ index: 0, id: isFirst ? id : '' }),
  alwaysId: (index, { id }) => ({ index, id }),
};

/** Cuts text or bytes into pieces, of sizes drawn from `sizes`. */
function cut(all, sizes) {
  const pieces = [];
  for (let at = 0; at < all.length;) {
    pieces.push(all.slice(at, at + sizes.next().value));
    at += pieces.at(-1).length;
  }
  return pieces;
}

function eventsOf(message, { dialect, namesRepeat }, sizes) {
  const callDeltas = message.tool_calls.flatMap((it, index) => {
    const { name, arguments: args } = it.function;
    const pieces = namesRepeat
      ? cut(args, sizes).map((piece) => [name, piece])
      : [
          ...cut(name, dialect === 'openai' ? sizes : [99].values()).map(
            (piece) => [piece, ''],
          ),
          ...cut(args, sizes).map((piece) => [null, piece]),
        ];

    return pieces.map((piece, at) =>
      calls(call(...piece, dialects[dialect](index, it, at === 0))),
    );
  });

  return [
    ...['reasoning_content', 'content'].flatMap((key) =>
      cut(message[key], sizes).map((piece) => D({ [key]: piece })),
    ),
    ...callDeltas,
    F('stop'),
    { choices: [], usage },
  ];
}

const styles = fc.record({
  dialect: fc.constantFrom(...Object.keys(dialects)),
  namesRepeat: fc.boolean(),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  start: fc.constantFrom('', '\ufeff', ': hello\n\n'),
});

function bytesOf(message, style, sizes) {
  const { start, newline } = style;
  const lines = eventsOf(message, style, sizes).map(
    (event) => `data: ${JSON.stringify(event)}${newline}${newline}`,
  );
  return Buffer.from(start + lines.join(''));
}

const sizeStreams = (max) =>
  fc.iterator(fc.integer({ min: 1, max }), { minLength: Infinity });

test('the reply is the same however it is cut into events and bytes', () =>
  fc.assert(
    fc.property(
      messages,
      styles,
      sizeStreams(7),
      sizeStreams(60),
      async (message, style, eventSizes, byteSizes) => {
        const reads = cut(bytesOf(message, style, eventSizes), byteSizes);

        let shown = '';
        const request = { messages: [], tools, onText: (it) => (shown += it) };
        const response = new Response(ReadableStream.from(reads));
        const completion = await readStream(response, request);

        const plain = { choices: [{ message, finish_reason: 'stop' }] };
        const expected = tidyReply(plain, request, target);

        expect(tidyReply(completion, request, target)).toStrictEqual(expected);
        expect(shown).toBe(expected.content);
        expect(completion.usage).toEqual(usage);
      },
    ),
    { seed: 9, numRuns: 200 },
  ));

test('a stream that ends at any byte before its finish is refused', () =>
  fc.assert(
    fc.property(
      messages,
      styles,
      sizeStreams(7),
      fc.nat(),
      async (message, style, sizes, where) => {
        const bytes = bytesOf(message, style, sizes);
        const part = bytes.subarray(0, where % bytes.indexOf('"stop"'));

        await expect(
          readStream(new Response(part), { messages: [], tools }),
        ).rejects.toThrow(/cut off/);
      },
    ),
    { seed: 9, numRuns: 200 },
  ));
