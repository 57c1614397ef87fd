import type { Message } from '../types.ts';

type Convert<Result> = (
  message: Message,
  key: string,
  make: () => Result,
) => Result;

/**
 * Every step of a run sends the same messages again. This keeps what was made
 * of each, for as long as its words and the `key` stay the same.
 */
export function onceForEachMessage<Result>(): Convert<Result> {
  const made = new WeakMap<
    Message,
    { key: string; words: unknown; result: Result }
  >();

  return (message, key, make) => {
    const known = made.get(message);
    if (known?.key === key && known.words === message.content)
      return known.result;

    const result = make();
    made.set(message, { key, words: message.content, result });

    return result;
  };
}
