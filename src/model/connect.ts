import type OpenAI from 'openai';
import type { ChatCompletion } from 'openai/resources/chat/completions';
import type { AssistantMessage, LLMRequest } from '../types.ts';
import { clientFor } from './client.ts';
import { explainError } from './errors.ts';
import { findTarget } from './providers.ts';
import { tidyReply } from './reply.ts';
import { adaptBody, type Body, type WireBody } from './request.ts';

export type { Body };

/** The SDK's client, and three functions that smooth over the provider. */
export interface Connection {
  client: OpenAI;
  /** The model's name as the provider knows it. */
  model: string;
  /** Makes a request body fit to send to this provider. */
  adapt(body: Body): WireBody;
  /** Takes the message out of a completion, and mends its oddities. */
  tidy(completion: ChatCompletion): AssistantMessage;
  /** Throws the SDK's error again, as advice that a person can follow. */
  explain(error: unknown): never;
}

/** Finds the provider for a request, from `request.model` or the settings. */
export function connect(request: LLMRequest): Connection {
  const target = findTarget(request.model);

  return {
    client: clientFor(target),
    model: target.model,
    adapt: (body) => adaptBody(body, target),
    tidy: (completion) => tidyReply(completion, request, target),
    explain: (error) => {
      throw explainError(error, target);
    },
  };
}
