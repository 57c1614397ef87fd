import { ModelError, type ModelFault } from '#agent/model/errors.ts';
import { must, mustEqual } from '../../course/check/check.ts';
import { user } from '../../course/check/props.ts';
import type { LLM, LLMRequest } from '../../src/types.ts';

export const hello: LLMRequest = { messages: [user('Hello')] };
export const noWait = async (): Promise<void> => undefined;

export function fault(kind: ModelFault, retryAfterMs?: number): ModelError {
  return Object.assign(new ModelError(kind, `A ${kind} fault.`), {
    retryAfterMs,
  });
}

/** Throws each of these errors in turn, and from then on answers. */
export function failing(...errors: Error[]): LLM & { asked: LLMRequest[] } {
  const asked: LLMRequest[] = [];

  const llm: LLM = async (request) => {
    const error = errors[asked.push(request) - 1];
    if (error) throw error;

    request.onText?.('Hi');
    const usage = { inputTokens: 1, outputTokens: 1 };
    return { message: { role: 'assistant', content: 'Hi' }, usage };
  };
  return Object.assign(llm, { asked });
}

export async function mustAnswer(
  llm: LLM,
  problem: string,
  request = hello,
): Promise<void> {
  const reply = await llm(request).catch((error: unknown) =>
    must(false, problem, { seen: String(error), expected: 'an answer' }),
  );

  mustEqual(reply?.message?.content, 'Hi', "Return the model's reply.");
}
