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

  return resultAfter(log, reply, call);
}

/**
 * The log as a provider will accept it, whatever a crash or an editor did to
 * it: each call is followed by exactly one result, its newest, and no result
 * is left without its call. The log itself is not changed.
 */
export function validHistory(log: Message[]): Message[] {
  const history: Message[] = [];

  for (let index = 0; index < log.length; index++) {
    const message = log[index] as Message;
    if (message.role === 'tool') continue;

    const calls = message.role === 'assistant' ? message.tool_calls : undefined;
    if (message.content || calls?.length) history.push(message);

    for (const call of calls ?? []) {
      history.push(resultAfter(log, index, call) ?? toolResult(call, lost));
    }
  }

  // The user's new message is saved only with the reply to it, so a wrapper
  // that edited it would change what they said.
  const last = history.at(-1);
  return last?.role === 'user' ? history.with(-1, { ...last }) : history;
}

/**
 * Part of a log, without the stand-ins that a later result replaces, or may
 * still replace beyond its end.
 */
export function withoutStandIns(part: Message[]): Message[] {
  return part.filter((message, index) => {
    if (message.role !== 'tool' || !message.status) return true;

    const next = part
      .slice(index + 1)
      .find(
        (later) =>
          later.role !== 'tool' || later.tool_call_id === message.tool_call_id,
      );
    return next !== undefined && next.role !== 'tool';
  });
}

const lost = 'No result was recorded, so the outcome is unknown.';

/** A call's newest result, among those that follow the reply at `reply`. */
function resultAfter(
  log: Message[],
  reply: number,
  call: ToolCall,
): ToolMessage | undefined {
  let newest: ToolMessage | undefined;

  for (let index = reply + 1; ; index++) {
    const message = log[index];
    if (message?.role !== 'tool') return newest;

    if (message.tool_call_id === call.id) newest = message;
  }
}
