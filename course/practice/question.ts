// A request for a reply, through either of OpenAI's two APIs.

import type { ApiError, ChatRequest } from './protocol.ts';
import { inResponsesForm } from './responses/reply.ts';
import { asChat, type ResponsesRequest } from './responses/request.ts';
import { refuseResponses } from './responses/strict.ts';
import type { Manner } from './send.ts';
import { refuse } from './strict.ts';

export interface Question {
  body: ChatRequest;
  responses?: unknown;
  /** Why it is refused, if it is. */
  error?: ApiError;
  form?: Manner['form'];
}

/** Nothing, if the route is not one that asks a model. */
export function readQuestion(
  route: string,
  body: unknown,
): Question | undefined {
  if (route === 'POST /v1/chat/completions') {
    return { body: body as ChatRequest, error: refuse(body) };
  }
  if (route !== 'POST /v1/responses') return;

  const error = refuseResponses(body);
  if (error)
    return { body: { model: '', messages: [] }, responses: body, error };

  const responses = body as ResponsesRequest;
  return {
    body: asChat(responses),
    responses,
    form: (reply, chat) => inResponsesForm(reply, chat, responses),
  };
}
