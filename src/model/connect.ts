import { setMaxListeners } from 'node:events';
import OpenAI from 'openai';
import type { ChatCompletion } from 'openai/resources/chat/completions';
import { modelTimeoutMs } from '../config.ts';
import type { AssistantMessage, LLMRequest } from '../types.ts';
import { explainError } from './errors.ts';
import { findTarget, type Target } from './providers.ts';
import { tidyReply } from './reply.ts';
import { adaptBody, type Body, type WireBody } from './request.ts';
import { fetchModel } from './wire.ts';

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

  // The SDK leaves a listener on the signal for each call, and Node would
  // warn of a leak at the eleventh step of a run.
  if (request.signal) setMaxListeners(0, request.signal);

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

function clientFor({ baseURL, apiKey, provider }: Target): OpenAI {
  return new OpenAI({
    baseURL,
    // Left undefined, the SDK would send OpenAI's key to every provider.
    apiKey: apiKey ?? 'none',
    ...(provider !== 'openai' && { organization: null, project: null }),
    timeout: modelTimeoutMs(),
    // The SDK retries in silence, even when the account has no credit.
    maxRetries: 0,
    fetch: fetchModel,
  });
}
