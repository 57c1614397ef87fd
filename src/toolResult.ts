import { limits } from './config.ts';
import { firstCharacters } from './text/plain.ts';
import type { Pending, ToolCall, ToolMessage } from './types.ts';

// A symbol, so that no JSON from outside can pass for a pause.
const waitingFor = Symbol('waitingFor');

export interface Pause {
  [waitingFor]: Pending[];
}

/**
 * A tool returns this to pause the run. When the run resumes, the tool is
 * called again with the same `ticket`, and finds the answers in `decisions`.
 */
export function pause(pending: Pending[]): Pause {
  if (pending.length === 0) throw new Error('A pause must wait for something.');

  return { [waitingFor]: pending };
}

/** The message that answers a call. Any output becomes text, cut to size. */
export function toolResult(call: ToolCall, output: unknown): ToolMessage {
  const answering = { role: 'tool', tool_call_id: call.id } as const;
  const pending = (output as Partial<Pause> | undefined)?.[waitingFor];

  if (pending) {
    const content = 'The tool started, and paused to wait for the user.';
    return { ...answering, content, status: 'paused', pending };
  }
  return { ...answering, content: cut(asText(output)) };
}

function asText(output: unknown): string {
  const text = typeof output === 'string' ? output : JSON.stringify(output);

  return text || 'The tool finished, with no output.';
}

function cut(text: string): string {
  if (text.length <= limits.resultCharacters) return text;

  const kept = firstCharacters(text, limits.resultCharacters);
  const dropped = text.length - kept.length;

  return `${kept}\n[Cut here: ${dropped} more characters were left out.]`;
}
