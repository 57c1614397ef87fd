import type * as z from 'zod';
import { runLLM } from './llm.ts';
import { ModelError } from './model/errors.ts';
import {
  askForJson,
  formatOf,
  readObject,
  withOptionalFormat,
} from './model/format.ts';
import { oneLine } from './text/plain.ts';
import type { Context, LLM, Message, Usage } from './types.ts';

export interface ObjectRequest<T> {
  /** A `z.object()`. It tells the model what to write, and checks the reply. */
  schema: z.ZodType<T>;
  prompt: string;
  system?: string;
  /** What the model is told that the object is, such as `recipe`. */
  name?: string;
  llm?: LLM;
  context?: Context;
  signal?: AbortSignal;
}

export interface ObjectReply<T> {
  object: T;
  /** Of all the calls that it took. */
  usage: Usage;
}

/**
 * Asks the model for data that fits a schema. A reply that does not fit is sent
 * back once for repair. A refusal or a second bad reply throws a `ModelError`.
 */
export async function generateObject<T>(
  request: ObjectRequest<T>,
): Promise<ObjectReply<T>> {
  const { schema, prompt, system, name, context, signal } = request;
  const llm = withOptionalFormat(request.llm ?? runLLM);

  const format = formatOf(schema, name);
  const usage: Usage = { inputTokens: 0, outputTokens: 0 };
  let messages: Message[] = [
    { role: 'system', content: askForJson(format, system) },
    { role: 'user', content: prompt },
  ];

  for (let attempt = 1; ; attempt++) {
    const reply = await llm({ messages, format, context, signal });
    const { message } = reply;
    usage.inputTokens += reply.usage.inputTokens;
    usage.outputTokens += reply.usage.outputTokens;

    if (message.refusal) {
      const why = oneLine(message.content ?? '');
      throw new ModelError('refusal', `The model refused: ${why}`);
    }

    const result = await readObject(schema, message.content);
    if (result.ok) return { object: result.object, usage };

    if (attempt === 2) {
      throw new ModelError(
        'reply',
        `The model's reply did not fit the schema, twice. ${result.problem}`,
      );
    }

    const repair = `${result.problem}\nSend the corrected JSON.`;
    messages = [...messages, message, { role: 'user', content: repair }];
  }
}
