// Every step of a run sends the same messages and tools again, so what is made
// of each is kept for as long as the thing itself is.

import type { Message, ToolCall } from '../types.ts';

/** `make`, but run only once for each thing. */
export function cached<Thing extends object, Result>(
  make: (thing: Thing) => Result,
): (thing: Thing) => Result {
  const made = new WeakMap<Thing, Result>();

  return (thing) => {
    if (!made.has(thing)) made.set(thing, make(thing));

    return made.get(thing) as Result;
  };
}

interface Kept<Result> {
  role: string;
  content: unknown;
  args: string;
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

function argumentsIn(calls: ToolCall[] | undefined): string {
  let all = '';
  for (const call of calls ?? []) all += call.function.arguments;

  return all;
}
