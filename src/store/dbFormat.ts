import { mainThread } from '../config.ts';
import { AgentError } from '../errors.ts';
import type { Message, ToolCall } from '../types.ts';
import { setPosition } from './position.ts';

export const formatVersion = 1;

/** A message as db.json keeps it: with whose it is, and from when. */
export type Row = Message & {
  user: string;
  thread: string;
  createdAt?: string;
};

/** Something small that is kept about a user, such as a summary. */
export interface UserRecord {
  user: string;
  key: string;
  value: unknown;
}

export interface Data {
  version: number;
  messages: Row[];
  records?: UserRecord[];
}

/** The error for a store's file that cannot be read as it is. */
export function unusable(path: string, reason: string): AgentError {
  return new AgentError(
    `Cannot use ${path}: ${reason}. It was left untouched. ` +
      'Mend it, or move it away to start afresh.',
  );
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

  numberMessages(data.messages);
  checkRecords(data.records ?? []);

  return { version: formatVersion, ...data };
}

// Counted at every read, so positions are right whatever an editor has done.
function numberMessages(rows: Row[]): void {
  const users = new Map<string, Map<string, number>>();

  for (const row of rows) {
    const sizes = users.get(row.user) ?? new Map<string, number>();
    const size = sizes.get(row.thread) ?? 0;

    setPosition(row, size);
    users.set(row.user, sizes.set(row.thread, size + 1));
  }
}

function checkRecords(records: (Partial<UserRecord> | null)[]): void {
  if (!Array.isArray(records)) throw new Error('"records" is not a list');

  const seen = new Set<string>();

  for (const [index, record] of records.entries()) {
    const { user, key, value } = record ?? {};
    const names = [user, key];

    if (!names.every(isText) || value === undefined) {
      throw new Error(`record ${index + 1} needs "user", "key" and "value"`);
    }
    if (seen.has(JSON.stringify(names))) {
      throw new Error(`record ${index + 1} repeats an earlier "key"`);
    }
    seen.add(JSON.stringify(names));
  }
}

function isText(value: unknown): boolean {
  return typeof value === 'string';
}

function faultIn(row: Row | null): string | undefined {
  if (!row || !['system', 'user', 'assistant', 'tool'].includes(row.role)) {
    return 'needs a "role" of system, user, assistant or tool';
  }

  const content = row.role === 'assistant' ? (row.content ?? '') : row.content;
  if (typeof content !== 'string') return 'needs text as its "content"';

  if (!isText(row.user ?? '') || !isText(row.thread ?? '')) {
    return 'needs text as its "user" and "thread"';
  }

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
