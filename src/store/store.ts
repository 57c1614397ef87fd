import type { Thread } from '../types.ts';
import type { Row } from './dbFormat.ts';
import { jsonStore } from './jsonStore.ts';
import { dbPath, isJson } from './paths.ts';
import { sqlStore } from './sqlStore.ts';

/**
 * What is kept about people, beyond the recent turns that `openMemory` gives.
 * A thread's messages stand at positions 0, 1, 2 and so on: see `positionOf`.
 */
export interface Store {
  /** The names of a user's threads with their sizes, oldest first. */
  listThreads(user: string): Promise<Map<string, number>>;
  countMessages(thread: Thread): Promise<number>;
  /** The messages from `start` up to, but not including, `end`. */
  readMessages(thread: Thread, start: number, end: number): Promise<Row[]>;
  /**
   * A short text that stands for the roles and words of a thread's first
   * `count` messages, and is the same in every store. Undefined if there are
   * fewer. Keep it beside anything made from them, such as a summary: if it
   * differs later, a person has edited the thread, and positions may have moved.
   */
  digest(thread: Thread, count: number): Promise<string | undefined>;

  /** A user's records: small JSON values by key. People edit these too. */
  listRecords(user: string): Promise<Map<string, unknown>>;
  getRecord(user: string, key: string): Promise<unknown>;
  /**
   * Saves what `change` makes of a record, with no other writer in between.
   * Undefined means no record, both ways.
   */
  updateRecord(
    user: string,
    key: string,
    change: (value: unknown) => unknown,
  ): Promise<void>;
}

/** The store that AGENT_DB names. It is cheap to call each time. */
export async function openStore(): Promise<Store> {
  const path = dbPath();

  return isJson(path) ? jsonStore(path) : sqlStore(path);
}
