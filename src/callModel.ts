import { runLLM } from './llm.ts';
import { ModelError } from './model/errors.ts';
import { configuredModel } from './model/providers.ts';
import { loadOnce } from './store/loadOnce.ts';
import type { LLMReply, LLMRequest } from './types.ts';

const loadResponses = loadOnce(() => import('./model/responses.ts'));

// Learned from the provider's own refusal, as a list of names would go stale.
const needResponses = new Set<string>();

/** One call to one model: through `runLLM`, or else the Responses API. */
export async function callModel(request: LLMRequest): Promise<LLMReply> {
  const model = request.model ?? configuredModel();

  if (!needResponses.has(model)) {
    try {
      return await runLLM(request);
    } catch (error) {
      if (!(error instanceof ModelError && error.kind === 'api')) throw error;
      needResponses.add(model);
    }
  }

  const { runResponses } = await loadResponses();
  return runResponses(request);
}
