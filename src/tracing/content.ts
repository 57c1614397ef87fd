// The one place where words enter a trace. They are copied as the thread saves
// them, so a trace cannot hold what a processor removed or a tripwire blocked,
// and each message is kept once, however often the model is sent it.

import type { Attributes } from '@opentelemetry/api';
import { openMemory } from '../memory.ts';
import type { AgentOptions, Message } from '../types.ts';
import { nextPosition } from './position.ts';
import { spanBatch } from './spanBatch.ts';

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
  /** Where it came among the spans. Without one, it came where its span did. */
  position?: number;
}

/** The same options, but what the agent saves is also put in its trace. */
export function withSavesTraced(options: AgentOptions): AgentOptions {
  const { memory = openMemory() } = options;
  const saves = spanBatch(saveSpanName, contentOf);
  let isInTurn = false;

  async function addMessages(messages: Message[]): Promise<void> {
    await memory.addMessages(messages);
    saves.add(messages.filter(isFinal).map(toTraced));

    // Only the end of a turn is sure to come before the end of the trace.
    if (!isInTurn) saves.record();
  }

  function takeTurn<T>(work: () => Promise<T>, stop?: AbortSignal): Promise<T> {
    return memory.takeTurn(async () => {
      isInTurn = true;
      try {
        return await work();
      } finally {
        isInTurn = false;
        saves.record();
      }
    }, stop);
  }

  return { ...options, memory: { ...memory, addMessages, takeTurn } };
}

/** The same attributes, less the words. */
export function withoutContent(attributes: Attributes): Attributes {
  const { [inputKey]: _input, [outputKey]: _output, ...rest } = attributes;

  return rest;
}

// "Outcome unknown" is only a stand-in for the result that follows it.
function isFinal(message: Message): boolean {
  return message.role !== 'tool' || message.status !== 'started';
}

function contentOf(traced: TracedMessage[]): Attributes {
  const inputs = traced.filter(({ role }) => role !== 'assistant');
  const outputs = traced.filter(({ role }) => role === 'assistant');

  return {
    [inputKey]: inputs.length > 0 ? JSON.stringify(inputs) : undefined,
    [outputKey]: outputs.length > 0 ? JSON.stringify(outputs) : undefined,
  };
}

function toTraced(message: Message): TracedMessage {
  const { role } = message;
  const parts = partsOf(message);
  const position = nextPosition();

  if (role !== 'assistant') return { role, parts, position };

  const finish_reason = message.tool_calls?.length ? 'tool_call' : 'stop';
  return { role, parts, finish_reason, position };
}

function partsOf(message: Message): Part[] {
  if (message.role === 'tool') {
    const { tool_call_id: id, content: response } = message;
    return [{ type: 'tool_call_response', id, response }];
  }

  const { role, content } = message;
  const parts: Part[] = content ? [{ type: 'text', content }] : [];
  if (role !== 'assistant') return parts;

  for (const { id, function: call } of message.tool_calls ?? []) {
    parts.push({ type: 'tool_call', id, ...call });
  }
  return parts;
}
