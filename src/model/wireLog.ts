// What `--wire` prints.

import { chalkStderr } from '../text/colour.ts';
import { plainText, visibleJson } from '../text/plain.ts';
import { configuredSecrets, maskSecrets } from '../text/secrets.ts';

/** A place in a parsed event that holds text. */
interface Slot {
  owner: Record<string, unknown>;
  key: string;
  text: string;
}

export function showTitle(title: string): void {
  console.error(chalkStderr.bold(title));
}

/** Prints JSON with indents, and a stream as one line for each event. */
export function showBody(body: string): void {
  const json = readJson(body);
  const text = json === undefined ? listEvents(body) : visibleJson(json);

  console.error(chalkStderr.dim(text));
}

function listEvents(body: string): string {
  const lines = body.split(/[\r\n]+/).filter(Boolean);
  const events = lines.map((line) => readJson(line.replace(/^data:/, '')));

  const fields = new Map<string, Slot[]>();
  for (const event of events) findSlots(event, '', fields);

  for (const secret of configuredSecrets()) {
    for (const slots of fields.values()) maskAcross(slots, secret);
  }

  const shown = lines.map((line, index) =>
    line.startsWith('data:') && events[index] !== undefined
      ? `data: ${JSON.stringify(events[index])}`
      : line,
  );
  return plainText(shown.join('\n'));
}

/** Groups the pieces of each field, such as one call's arguments. */
function findSlots(
  value: unknown,
  path: string,
  fields: Map<string, Slot[]>,
): void {
  if (typeof value !== 'object' || value === null) return;

  const owner = value as Record<string, unknown>;

  for (const [key, inner] of Object.entries(owner)) {
    const step = Array.isArray(value) ? '' : `${owner.index ?? ''}.${key}`;
    const field = path + step;

    if (typeof inner === 'string') {
      fields.getOrInsert(field, []).push({ owner, key, text: inner });
    }
    findSlots(inner, field, fields);
  }
}

/** A model writes a key a few letters at a time, so no one event has it all. */
function maskAcross(slots: Slot[], secret: string): void {
  const whole = slots.map(({ text }) => text).join('');

  let found = whole.indexOf(secret);
  let end = 0;

  for (const { owner, key, text } of slots) {
    const start = end;
    end += text.length;

    while (found !== -1 && found + secret.length <= start) {
      found = whole.indexOf(secret, found + 1);
    }
    if (found !== -1 && found < end) owner[key] = maskSecrets(secret, [secret]);
  }
}

function readJson(text: string): unknown {
  try {
    return JSON.parse(text, shortenVector);
  } catch {
    return undefined;
  }
}

/** An embedding would fill hundreds of lines. */
function shortenVector(key: string, value: unknown): unknown {
  const isVector = key === 'embedding' && Array.isArray(value);

  return isVector ? `${value.length} numbers` : value;
}
