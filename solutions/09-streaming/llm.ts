import type OpenAI from 'openai';
import { type Body, connect } from '../../src/model/connect.ts';
import type { WireBody } from '../../src/model/request.ts';
import { readStream } from '../../src/model/stream.ts';
import type { LLMReply, LLMRequest } from '../../src/types.ts';

/** Sends the messages to the model, and gives back its one reply. */
export async function runLLM(request: LLMRequest): Promise<LLMReply> {
  const { messages, tools = [] } = request;
  const { client, model, adapt, tidy, explain } = connect(request);

  const body: Body = { model, messages };

  // Providers refuse these three keys when there are no tools.
  if (tools.length > 0) {
    body.tools = tools.map((tool) => tool.definition);
    body.tool_choice = 'auto';
    body.parallel_tool_calls = true;
  }

  const completion = await send(client, adapt(body), request).catch(explain);

  return {
    message: tidy(completion),
    usage: {
      inputTokens: completion.usage?.prompt_tokens ?? 0,
      outputTokens: completion.usage?.completion_tokens ?? 0,
    },
  };
}

/** Streams if someone is listening. Either way it ends in one completion. */
async function send(
  client: OpenAI,
  body: WireBody,
  request: LLMRequest,
): Promise<OpenAI.ChatCompletion> {
  const { signal, onText } = request;
  if (!onText) return client.chat.completions.create(body, { signal });

  const stream_options = { include_usage: true };
  const response = await client.chat.completions
    .create({ ...body, stream: true, stream_options }, { signal })
    .asResponse();

  return readStream(response, request);
}
