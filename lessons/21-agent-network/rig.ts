import type { LLM, LLMRequest } from '../../src/types.ts';

/** A model that always says the same, at 40 tokens a time. */
export function fakeModel(content: string): {
  llm: LLM;
  requests: LLMRequest[];
} {
  const requests: LLMRequest[] = [];

  const llm: LLM = async (request) => {
    requests.push(request);
    return {
      message: { role: 'assistant', content },
      usage: { inputTokens: 30, outputTokens: 10 },
    };
  };
  return { llm, requests };
}
