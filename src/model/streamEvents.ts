import { StringDecoder } from 'node:string_decoder';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { ModelError } from './errors.ts';
import { readerOf } from './http.ts';
import type { RawReply } from './replyShapes.ts';

const startsLikeEvents = /^\s*($|:|data|event|error|id|retry)/;

/**
 * Hands over each event of a response as it arrives. True if the server said
 * that it was done. The SDK's own iterator is slower, and does not tell a
 * stream that ended from one that was cut.
 */
export async function readEvents(
  response: Response,
  onEvent: (event: RawReply) => void,
): Promise<boolean> {
  let hasEvents = false;
  let isDone = false;
  let isLast = false;

  function take({ event, data }: EventSourceMessage): void {
    hasEvents = true;
    if (isDone || event === 'ping' || !data) return;

    isDone = event !== 'error' && data.trim() === '[DONE]';
    if (isDone) return;

    const json = readJson(data);

    if (event === 'error') onEvent({ error: json?.error ?? json ?? data });
    else if (json) onEvent(json);
    else if (!isLast) {
      // To skip it would leave a hole in the answer.
      const advice = "Part of the model's reply was not JSON. Try again.";
      throw new ModelError('garbled', advice);
    }
  }

  const parser = createParser({
    onEvent: take,
    // llama.cpp has sent its errors on a line of their own kind.
    onError: ({ field, value = '' }) => {
      if (field === 'error') take({ event: 'error', data: value });
    },
  });

  let start = '';

  function feed(text: string): void {
    parser.feed(text);
    if (!hasEvents) start += text;
  }

  await readTexts(response, feed, () => isDone);

  // Some servers ignore `stream: true`, and errors often come as plain JSON.
  if (!hasEvents && !startsLikeEvents.test(start)) {
    onEvent(JSON.parse(start) ?? {});
    return true;
  }

  // The last event may lack the blank line that ends it, or be half there.
  isLast = true;
  parser.feed('\n\n');

  return isDone;
}

/** Hands over a body's text as it arrives, until it ends or `isDone`. */
async function readTexts(
  response: Response,
  onText: (text: string) => void,
  isDone: () => boolean,
): Promise<void> {
  const reader = readerOf(response);
  if (!reader) return;

  // A character's bytes may be split between two reads.
  const decoder = new StringDecoder('utf8');

  const stop = (): Promise<void> => reader.cancel().catch(() => undefined);
  let moment: NodeJS.Timeout | undefined;

  try {
    for (let isFirst = true; !isDone();) {
      const { value } = await reader.read();
      if (!value) return;

      const text = decoder.write(value);
      onText(isFirst ? text.replace(/^\ufeff/, '') : text);
      isFirst &&= text === '';
    }

    // A connection can be used again only if its last bytes are waited for.
    moment = setTimeout(stop, 100);
    await reader.read().catch(() => undefined);
  } finally {
    clearTimeout(moment);
    await stop();
  }
}

function readJson(text: string): RawReply | undefined {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return undefined;
  }
}
