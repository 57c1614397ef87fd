import { APIError } from 'openai';
import type { ChatCompletion } from 'openai/resources/chat/completions';
import type {
  Response,
  ResponseOutputMessage,
  ResponseStreamEvent,
} from 'openai/resources/responses/responses';
import type { LLMReply, LLMRequest } from '../types.ts';
import { connect } from './connect.ts';
import { findTarget } from './providers.ts';
import { responsesBody, sealOf } from './responsesInput.ts';
import { cutOff } from './wire.ts';

/** An `LLM` like `runLLM`, on OpenAI's Responses API. */
export async function runResponses(request: LLMRequest): Promise<LLMReply> {
  const { signal, onText } = request;
  const { client, tidy, explain } = connect(request);
  const target = findTarget(request.model);
  const body = responsesBody(request, target);

  const arriving = onText
    ? client.responses
        .create({ ...body, stream: true }, { signal })
        .then((events) => follow(events, request))
    : client.responses.create(body, { signal });

  const response = await arriving.then(throwIfFailed).catch(explain);
  const message = tidy(asCompletion(response));

  // Without its sealed content, a reasoning item is refused when it goes back.
  const reasoning = response.output.filter(
    (item) => item.type === 'reasoning' && item.encrypted_content,
  );
  const phase = messagesIn(response).at(-1)?.phase ?? undefined;

  if (reasoning.length > 0 || phase) {
    const sentBack = { reasoning, ...(phase && { phase }) };
    message.replay = { provider: sealOf(target), message: sentBack };
  }

  // Only now is it known that no answer follows the commentary.
  if (phase === 'commentary' && message.content) onText?.(message.content);

  return {
    message,
    usage: {
      inputTokens: response.usage?.input_tokens ?? 0,
      outputTokens: response.usage?.output_tokens ?? 0,
    },
  };
}

/** Passes text on. The last event holds the whole reply, so nothing is joined. */
async function follow(
  events: AsyncIterable<ResponseStreamEvent>,
  { onText, signal }: LLMRequest,
): Promise<Response> {
  let isCommentary = false;

  for await (const event of events) {
    switch (event.type) {
      case 'response.output_item.added':
        isCommentary =
          'phase' in event.item && event.item.phase === 'commentary';
        break;
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        if (!isCommentary) onText?.(event.delta);
        break;
      case 'response.completed':
      case 'response.incomplete':
      case 'response.failed':
        return event.response;
      case 'error':
        throw new APIError(undefined, event, undefined, undefined);
    }
  }

  signal?.throwIfAborted();
  throw cutOff();
}

function throwIfFailed(response: Response): Response {
  if (response.error || !response.output) {
    const error = response.error ?? { message: 'The reply has no output.' };
    throw new APIError(undefined, error, undefined, undefined);
  }
  return response;
}

/** A model may say what it is about to do. An answer takes the place of that. */
function messagesIn({ output }: Response): ResponseOutputMessage[] {
  const all = output.filter((item) => item.type === 'message');
  const answers = all.filter((item) => item.phase !== 'commentary');

  return answers.length > 0 ? answers : all;
}

/** The same reply as a chat completion, so that one function tidies both. */
function asCompletion(response: Response): ChatCompletion {
  const { id, model, output, status, incomplete_details: cut } = response;
  const parts = messagesIn(response).flatMap((item) => item.content);
  const calls = output.filter((item) => item.type === 'function_call');

  const message = {
    role: 'assistant' as const,
    content: parts.map((part) => ('text' in part ? part.text : '')).join(''),
    refusal: parts.find((part) => part.type === 'refusal')?.refusal ?? null,
    tool_calls: calls.map((call) => ({
      id: call.call_id,
      type: 'function' as const,
      function: { name: call.name, arguments: call.arguments },
    })),
  };

  const why = cut?.reason === 'content_filter' ? cut.reason : 'length';
  const finish_reason = status === 'incomplete' ? why : 'stop';

  return {
    id,
    model,
    object: 'chat.completion',
    created: response.created_at,
    choices: [{ index: 0, message, finish_reason, logprobs: null }],
  };
}
