import { limits } from '../config.ts';
import type { Message } from '../types.ts';

/**
 * The end of a thread, so that a run costs the same after years of chat. It
 * starts at a user message: a cut anywhere else could part a tool call from
 * its result.
 */
export function recentTurns<M extends Message>(messages: M[]): M[] {
  let start = Math.max(0, messages.length - limits.recentMessages);
  while (start > 0 && messages[start]?.role !== 'user') start--;

  return messages.slice(start);
}
