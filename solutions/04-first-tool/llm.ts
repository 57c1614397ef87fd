import { type Body, connect } from '../../src/model/connect.ts';
import type { LLMReply, LLMRequest } from '../../src/types.ts';

/** Sends the messages to the model, and gives back its one reply. */
export async function runLLM(request: LLMRequest): Promise<LLMReply> {
  const { messages, tools = [], signal } = request;
  const { client, model, adapt, tidy, explain } = connect(request);

  const body: Body = { model, messages };

  // Providers refuse these three keys when there are no tools.
  if (tools.length > 0) {
    body.tools = tools.map((tool) => tool.definition);
    body.tool_choice = 'auto';
    body.parallel_tool_calls = true;
  }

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
