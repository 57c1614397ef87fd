import type { Message, ToolCall } from '../types.ts';
import { bytesPerToken, countTokens } from './tokens.ts';

const gap = ' [… cut to fit …] ';

// With less than this, a model could not tell what a message was about.
const fewestBytes = 200;

/**
 * A turn that fits in `tokens`, or comes as near as it can. Every message
 * stays, so no call loses its result, and the longest lose their middles.
 * A turn that already fits comes back as it is.
 */
export function shorten(turn: Message[], tokens: number): Message[] {
  let shorter = turn;
  let bytes = Math.max(tokens * bytesPerToken, fewestBytes);

  while (countTokens(shorter) > tokens && bytes >= fewestBytes) {
    shorter = turn.map((message) => clipMessage(message, bytes));
    bytes = Math.floor(bytes * 0.9);
  }
  return shorter;
}

/** Both ends of a text, in `bytes`. A question often comes last. */
export function clip(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;

  const whole = Buffer.from(text);
  const half = Math.max(0, (bytes - Buffer.byteLength(gap)) >> 1);

  // A character that the cut splits would read as U+FFFD.
  const start = whole.toString('utf8', 0, half).replace(/\ufffd$/, '');
  const end = whole.toString('utf8', whole.length - half);

  return start + gap + end.replace(/^\ufffd+/, '');
}

export function wasCut(message: Message): boolean {
  return message.content?.includes(gap) ?? false;
}

function clipMessage(message: Message, bytes: number): Message {
  const copy = { ...message };

  if (copy.content) copy.content = clip(copy.content, bytes);
  if (copy.role === 'assistant' && copy.tool_calls) {
    copy.tool_calls = copy.tool_calls.map((call) => clipCall(call, bytes));
  }
  return copy;
}

// Arguments have to stay JSON, so what is left of them goes in a string.
function clipCall(call: ToolCall, bytes: number): ToolCall {
  const { name, arguments: json } = call.function;
  if (Buffer.byteLength(json) <= bytes) return call;

  const shortened = JSON.stringify({ shortened: clip(json, bytes / 2) });
  return { ...call, function: { name, arguments: shortened } };
}
