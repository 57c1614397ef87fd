import { limits } from './config.ts';
import { AgentError } from './errors.ts';
import { toolResult } from './toolResult.ts';
import type { Message, ToolCall, ToolMessage, UserMessage } from './types.ts';

/** A user's message. Throws if it is blank or over the limit. */
export function userSays(content: string): UserMessage {
  if (!content.trim()) throw new AgentError('The message is empty.');

  if (content.length > limits.messageCharacters) {
    throw new AgentError(
      `That message has ${content.length} characters, and the limit is ` +
        `${limits.messageCharacters}. Send a shorter one.`,
    );
  }
  return { role: 'user', content };
}

/** The newest result that a call of the model's last reply has, if any. */
export function resultOf(
  log: Message[],
  call: ToolCall,
): ToolMessage | undefined {
  const reply = log.findLastIndex((message) => message.role !== 'tool');

  return resultsAfter(log, reply).get(call.id);
}

/**
 * The log as a provider will accept it, whatever a crash or an editor did to
 * it: each call is followed by exactly one result, its newest, and no result
 * is left without its call. The log itself is not changed.
 */
export function validHistory(log: Message[]): Message[] {
  const history: Message[] = [];

  for (const [index, message] of log.entries()) {
    if (message.role === 'tool') continue;

    const calls = message.role === 'assistant' ? message.tool_calls : [];
    if (message.content || calls?.length) history.push(message);
    if (!calls?.length) continue;

    const results = resultsAfter(log, index);
    for (const call of calls) {
      const lost = 'No result was recorded, so the outcome is unknown.';
      history.push(results.get(call.id) ?? toolResult(call, lost));
    }
  }

  return history;
}

function resultsAfter(log: Message[], reply: number): Map<string, ToolMessage> {
  const results = new Map<string, ToolMessage>();

  for (let index = reply + 1; ; index++) {
    const message = log[index];
    if (message?.role !== 'tool') return results;

    results.set(message.tool_call_id, message);
  }
}
