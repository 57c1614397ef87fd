// The one place where words enter a trace. They are copied as the thread saves
// them, so a trace cannot hold what a processor removed or a tripwire blocked,
// and each message is kept once, however often the model is sent it.

import type { Attributes } from '@opentelemetry/api';
import { openMemory } from '../memory.ts';
import type { AgentOptions, Message } from '../types.ts';
import { withSpan } from './span.ts';

export const saveSpanName = 'save_messages';
export const inputKey = 'gen_ai.input.messages';
export const outputKey = 'gen_ai.output.messages';

/** A piece of a message, in OpenTelemetry's form. */
export type Part =
  | { type: 'text'; content: string }
  | { type: 'tool_call'; id: string; name: string; arguments: string }
  | { type: 'tool_call_response'; id: string; response: string };

export interface TracedMessage {
  role: Message['role'];
  parts: Part[];
  finish_reason?: 'stop' | 'tool_call';
}

/** The same options, but each save is a span that holds what was saved. */
export function withSavesTraced(options: AgentOptions): AgentOptions {
  const { memory = openMemory() } = options;

  function addMessages(messages: Message[]): Promise<void> {
    return withSpan(saveSpanName, {}, async (span) => {
      await memory.addMessages(messages);
      if (span.isRecording()) span.setAttributes(contentOf(messages));
    });
  }

  return { ...options, memory: { ...memory, addMessages } };
}

/** The same attributes, less the words. */
export function withoutContent(attributes: Attributes): Attributes {
  const { [inputKey]: _input, [outputKey]: _output, ...rest } = attributes;

  return rest;
}

function contentOf(messages: Message[]): Attributes {
  const traced = messages
    // "Outcome unknown" is only a stand-in for the result that follows it.
    .filter(
      (message) => message.role !== 'tool' || message.status !== 'started',
    )
    .map(toTraced);

  const inputs = traced.filter(({ role }) => role !== 'assistant');
  const outputs = traced.filter(({ role }) => role === 'assistant');

  return {
    [inputKey]: inputs.length > 0 ? JSON.stringify(inputs) : undefined,
    [outputKey]: outputs.length > 0 ? JSON.stringify(outputs) : undefined,
  };
}

function toTraced(message: Message): TracedMessage {
  const { role, content } = message;

  if (role === 'tool') {
    const { tool_call_id: id, content: response } = message;
    return { role, parts: [{ type: 'tool_call_response', id, response }] };
  }

  const parts: Part[] = content ? [{ type: 'text', content }] : [];
  if (role !== 'assistant') return { role, parts };

  const calls = message.tool_calls ?? [];
  for (const { id, function: call } of calls) {
    parts.push({ type: 'tool_call', id, ...call });
  }

  return { role, parts, finish_reason: calls.length ? 'tool_call' : 'stop' };
}
