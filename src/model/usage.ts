import type { LLM, Usage } from '../types.ts';

/** The same model, adding the tokens of each call to `total`. */
export function metered(llm: LLM, total: Usage): LLM {
  return async (request) => {
    const reply = await llm(request);
    total.inputTokens += reply.usage.inputTokens;
    total.outputTokens += reply.usage.outputTokens;

    return reply;
  };
}
