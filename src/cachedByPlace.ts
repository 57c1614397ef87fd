import type { Message, ToolCall } from './types.ts';

/**
 * Like `messages.map(make)`, for a history that only grows from step to step.
 * A message that stands where it last stood, unedited, keeps its result.
 */
export function cachedByPlace<Result>(
  make: (message: Message) => Result,
): (messages: Message[]) => Result[] {
  // Five lists are quicker to read than an object for each message.
  const seen: Message[] = [];
  const roles: string[] = [];
  const contents: unknown[] = [];
  const calls: unknown[] = [];
  const results: Result[] = [];

  return (messages) => {
    for (let place = 0; place < messages.length; place++) {
      const message = messages[place] as Message;
      const { role, content } = message;
      const args = role === 'assistant' ? argumentsIn(message.tool_calls) : '';

      const isSame =
        seen[place] === message &&
        roles[place] === role &&
        contents[place] === content &&
        calls[place] === args;
      if (isSame) continue;

      results[place] = make(message);
      seen[place] = message;
      roles[place] = role;
      contents[place] = content;
      calls[place] = args;
    }

    return results.slice(0, messages.length);
  };
}

/** A text that changes when the arguments of any of these calls do. */
export function argumentsIn(calls: ToolCall[] | undefined): string | undefined {
  // Most replies make one call, and then there is nothing to join.
  return calls?.length === 1
    ? calls[0]?.function.arguments
    : calls?.map((call) => call.function.arguments).join();
}
