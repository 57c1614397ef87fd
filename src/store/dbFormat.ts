import { mainThread } from '../config.ts';
import type { Message, ToolCall } from '../types.ts';

export const formatVersion = 1;

/** A message as db.json keeps it: with whose it is, and from when. */
export type Row = Message & {
  user: string;
  thread: string;
  createdAt?: string;
};

export interface Data {
  version: number;
  messages: Row[];
}

/** Reads the text of db.json, or throws an error that says what is wrong. */
export function parseData(text: string): Data {
  const data = text.trim() ? JSON.parse(text) : { messages: [] };

  if (!Array.isArray(data?.messages)) {
    throw new Error('it has no "messages" list');
  }
  if (data.version > formatVersion) {
    throw new Error(`it is in format ${data.version}, from a newer release`);
  }

  data.messages.forEach((row: Row, index: number) => {
    const fault = faultIn(row);
    if (fault) throw new Error(`message ${index + 1} ${fault}`);

    // A message that someone typed in by hand need not say whose it is.
    row.user ??= mainThread.user;
    row.thread ??= mainThread.name;
  });

  return { version: formatVersion, ...data };
}

function faultIn(row: Row | null): string | undefined {
  if (!row || !['system', 'user', 'assistant', 'tool'].includes(row.role)) {
    return 'needs a "role" of system, user, assistant or tool';
  }

  const content = row.role === 'assistant' ? (row.content ?? '') : row.content;
  if (typeof content !== 'string') return 'needs text as its "content"';

  const calls = row.role === 'assistant' ? (row.tool_calls ?? []) : [];
  if (!Array.isArray(calls) || !calls.every(isCall)) {
    return 'has a call without text for "id", "name" and "arguments"';
  }

  return undefined;
}

function isCall(call: Partial<ToolCall> | null): boolean {
  return (
    typeof call?.id === 'string' &&
    typeof call.function?.name === 'string' &&
    typeof call.function.arguments === 'string'
  );
}
