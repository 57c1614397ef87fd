import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { ModelError } from './errors.ts';
import type { RawReply } from './replyShapes.ts';

/** What one server-sent event holds. `done` is the stream's own last word. */
export type StreamEvent = RawReply | 'done';

const startsLikeEvents = /^\s*($|:|data|event|error|id|retry)/;

/**
 * A response's events, in batches as they arrive. The SDK's own iterator is
 * slower, and does not tell a stream that ended from one that was cut.
 */
export async function* readEvents(
  response: Response,
): AsyncGenerator<Iterable<StreamEvent>> {
  const arrived: EventSourceMessage[] = [];
  const parser = createParser({
    onEvent: (event) => arrived.push(event),
    // llama.cpp has sent its errors on a line of their own kind.
    onError: ({ field, value = '' }) => {
      if (field === 'error') arrived.push({ event: 'error', data: value });
    },
  });

  // A character's bytes may be split between two reads.
  const decoder = new TextDecoder();
  let hasEvents = false;
  let whole = '';

  for await (const bytes of response.body ?? []) {
    const text = decoder.decode(bytes, { stream: true });
    parser.feed(text);

    hasEvents ||= arrived.length > 0;
    if (!hasEvents) whole += text;

    yield decode(arrived.splice(0));
  }

  // Some servers ignore `stream: true`, and errors often come as plain JSON.
  if (!hasEvents && !startsLikeEvents.test(whole)) {
    yield [JSON.parse(whole) ?? {}, 'done'];
    return;
  }

  // The last event may lack the blank line that ends it, or be half there.
  parser.feed('\n\n');
  yield decode(arrived.filter(({ data }) => isDone(data) || readJson(data)));
}

function* decode(events: EventSourceMessage[]): Generator<StreamEvent> {
  for (const { event, data } of events) {
    if (event === 'ping' || !data.trim()) continue;

    const json = readJson(data);

    if (event === 'error') yield { error: json?.error ?? json ?? data };
    else if (json) yield json;
    else if (isDone(data)) yield 'done';
    else {
      // To skip it would leave a hole in the answer.
      const advice = "Part of the model's reply was not JSON. Try again.";
      throw new ModelError('reply', advice);
    }
  }
}

function isDone(data: string): boolean {
  return data.trim() === '[DONE]';
}

function readJson(text: string): RawReply | undefined {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return undefined;
  }
}
