// Every step of a run has the same settings, messages and tools as the one
// before, so what is made of them is kept.

import { argumentsIn } from './cachedByPlace.ts';
import type { Message } from './types.ts';

/** `make`, but run again only when its arguments are not the last ones. */
export function cachedLast<Args extends unknown[], Result>(
  make: (...args: Args) => Result,
): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;

  return (...args) => {
    const isSame =
      last?.args.length === args.length &&
      last.args.every((arg, index) => arg === args[index]);

    if (!last || !isSame) last = { args, result: make(...args) };
    return last.result;
  };
}

/** `make`, but run only once for each thing, for as long as the thing lives. */
export function cached<Thing extends object, Result>(
  make: (thing: Thing) => Result,
): (thing: Thing) => Result {
  const made = new WeakMap<Thing, Result>();

  return (thing) => made.getOrInsertComputed(thing, make);
}

interface Kept<Result> {
  role: string;
  content: unknown;
  args: string | undefined;
  result: Result;
}

/** The same, but run again for a message that a wrapper has since edited. */
export function cachedPerMessage<Result>(
  make: (message: Message) => Result,
): (message: Message) => Result {
  const made = new WeakMap<Message, Kept<Result>>();

  return (message) => {
    const { role, content } = message;
    const args = role === 'assistant' ? argumentsIn(message.tool_calls) : '';

    const kept = made.get(message);
    if (kept?.role === role && kept.content === content && kept.args === args) {
      return kept.result;
    }

    const result = make(message);
    made.set(message, { role, content, args, result });

    return result;
  };
}
