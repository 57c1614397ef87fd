// The summary and recall each read a thread once, from start to end, a batch
// at a time. A bookmark says how far they have come.

import { nextDigest, positionOf } from '../store/position.ts';
import { openStore } from '../store/store.ts';
import type { LLMRequest, Message, Thread } from '../types.ts';
import { countTokens } from './tokens.ts';

export interface Bookmark {
  /** How many of the thread's messages have been read. */
  count: number;
  /** Stands for their words, so that a later edit shows. */
  digest: string;
}

export const unread: Bookmark = { count: 0, digest: '' };

/** What the summary and recall both need. Make a wrapper for each turn. */
export interface ThreadOptions {
  thread: Thread;
  /** How long a turn goes on reading a backlog. It always reads one batch. */
  catchUpMs?: number;
  /** Is handed what the person should know. */
  onNotice?: (text: string) => void;
  /** Is handed each error that the turn goes on in spite of. */
  onFault?: (error: unknown) => void;
}

export const defaultCatchUpMs = 3000;

const mostMessages = 1000;

/** The stored messages after a bookmark: about `tokens` of them, or one. */
export async function nextBatch(
  thread: Thread,
  from: Bookmark,
  tokens: number,
): Promise<{ messages: Message[]; bookmark: Bookmark }> {
  const store = await openStore();
  const end = from.count + Math.min(mostMessages, Math.ceil(tokens / 10));

  const messages: Message[] = [];
  let room = tokens;

  for (const message of await store.readMessages(thread, from.count, end)) {
    room -= countTokens([message]);
    if (room < 0 && messages.length > 0) break;

    messages.push(message);
  }

  const count = from.count + messages.length;
  const digest = messages.reduce(nextDigest, from.digest);

  return { messages, bookmark: { count, digest } };
}

/** False once the messages before it have been edited, or forgotten. */
export async function stillHolds(
  thread: Thread,
  bookmark: Bookmark,
): Promise<boolean> {
  const store = await openStore();

  return (await store.digest(thread, bookmark.count)) === bookmark.digest;
}

/** Where the window starts. Undefined if it holds only the turn in progress. */
export function windowStart({ messages }: LLMRequest): number | undefined {
  const first = messages.find((message) => positionOf(message) !== undefined);

  return first && positionOf(first);
}
