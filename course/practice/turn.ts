// A request as the rules see it: what was asked, and what has happened since.

import {
  type ChatFunction,
  type ChatMessage,
  type ChatRequest,
  parseOrKeep,
  textOf,
} from './protocol.ts';
import type { Reply } from './script.ts';

export interface Result {
  name: string;
  args: unknown;
  content: string;
}

export interface Turn {
  request: ChatRequest;
  /** The user's latest message. */
  prompt: string;
  /** Every message before that one. */
  earlier: ChatMessage[];
  /** The calls that have been answered since that message. */
  results: Result[];
  /** The tools that `tool_choice` leaves open. */
  tools: ChatFunction[];
}

/** Gives a reply, or nothing to leave the turn to the next rule. */
export type Rule = (turn: Turn) => Reply | string | undefined;

export function readTurn(request: ChatRequest): Turn {
  const { messages, tool_choice: choice } = request;
  const start = messages.findLastIndex(
    (message, index) =>
      message.role === 'user' && !isToolsImage(message, messages[index - 1]),
  );
  const latest = messages[start];

  const only = typeof choice === 'object' ? choice?.function.name : undefined;
  const tools = (request.tools ?? [])
    .map((tool) => tool.function)
    .filter(({ name }) => choice !== 'none' && (!only || name === only));

  return {
    request,
    prompt: latest ? textOf(latest).replaceAll('’', "'").trim() : '',
    earlier: messages.slice(0, Math.max(start, 0)),
    results: resultsIn(messages.slice(start + 1)),
    tools,
  };
}

/** The turn that the user took before this one, if there was one. */
export function turnBefore({ request, earlier }: Turn): Turn | undefined {
  if (!earlier.some(({ role }) => role === 'user')) return;
  return readTurn({ ...request, messages: earlier });
}

/** What the model said just before the user's latest message. */
export function lastAnswer({ earlier }: Turn): string | undefined {
  const last = earlier.at(-1);
  return last?.role === 'assistant' ? textOf(last) : undefined;
}

/** An image that follows a result belongs to it, and starts no new turn. */
function isToolsImage({ content }: ChatMessage, before?: ChatMessage): boolean {
  return (
    before?.role === 'tool' &&
    Array.isArray(content) &&
    content.some((part) => part.type.includes('image'))
  );
}

function resultsIn(messages: ChatMessage[]): Result[] {
  const calls = new Map<string | undefined, Omit<Result, 'content'>>();
  const results: Result[] = [];

  for (const message of messages) {
    for (const { id, function: called } of message.tool_calls ?? []) {
      calls.set(id, { name: called.name, args: parseOrKeep(called.arguments) });
    }

    const call = calls.get(message.tool_call_id);
    if (call) results.push({ ...call, content: textOf(message) });
  }

  return results;
}
