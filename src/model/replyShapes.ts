// A reply as providers really send it. The SDK's types promise more.

import { APIError } from 'openai';
import type { CompletionUsage } from 'openai/resources/completions';

export type Fields = Record<string, unknown>;

export interface RawCall {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown } | null;
  extra_content?: Fields | null;
}

/** A whole message, or a stream's delta of one. */
export interface RawMessage {
  content?: unknown;
  refusal?: unknown;
  tool_calls?: RawCall[] | null;
  reasoning?: unknown;
  reasoning_content?: unknown;
  reasoning_details?: Fields[] | null;
  extra_content?: Fields | null;
}

/** A whole completion, or a stream's chunk of one. */
export interface RawReply {
  choices?: {
    message?: RawMessage | null;
    delta?: RawMessage | null;
    finish_reason?: string | null;
    error?: unknown;
  }[];
  usage?: CompletionUsage | null;
  x_groq?: { usage?: CompletionUsage };
  error?: unknown;
}

/** Text may be missing, or come as a list of parts, as Mistral's does. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return '';

  return content.map((part) => textOf(part?.text)).join('');
}

/** llama.cpp has sent an object here, and gateways send null. */
export function argumentsOf(call: RawCall): string {
  const args = call.function?.arguments ?? '';

  return typeof args === 'string' ? args : JSON.stringify(args);
}

/** An error that came under a 200, as the SDK would have thrown it. */
export function errorIn(reply: RawReply | undefined): APIError | undefined {
  // Gemini puts its errors in a list.
  const body: RawReply | undefined = Array.isArray(reply) ? reply[0] : reply;
  const error = body?.error || body?.choices?.[0]?.error;
  if (!error) return undefined;

  const fields = typeof error === 'object' ? error : { message: error };
  return new APIError(undefined, fields, undefined, undefined);
}
