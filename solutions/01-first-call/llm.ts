import { type Body, connect } from '../../src/model/connect.ts';
import type { LLMReply, LLMRequest } from '../../src/types.ts';

/** Sends the messages to the model, and gives back its one reply. */
export async function runLLM(request: LLMRequest): Promise<LLMReply> {
  const { messages, signal } = request;
  const { client, model, adapt, tidy, explain } = connect(request);

  const body: Body = { model, messages };

  const completion = await client.chat.completions
    .create(adapt(body), { signal })
    .catch(explain);

  return {
    message: tidy(completion),
    usage: {
      inputTokens: completion.usage?.prompt_tokens ?? 0,
      outputTokens: completion.usage?.completion_tokens ?? 0,
    },
  };
}
