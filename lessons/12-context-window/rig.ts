import type { LLM, LLMRequest } from '../../src/types.ts';

/** A model that notes its requests, and always gives the same reply. */
export function spy(reply = {}): { llm: LLM; requests: LLMRequest[] } {
  const requests: LLMRequest[] = [];
  const usage = { inputTokens: 1, outputTokens: 1 };

  const llm: LLM = async (request) => {
    requests.push(request);
    return { message: { role: 'assistant', content: 'Gist', ...reply }, usage };
  };
  return { llm, requests };
}
