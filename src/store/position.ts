import { createHash } from 'node:crypto';
import type { Message } from '../types.ts';

// A symbol goes along with `{ ...message }`, but never into JSON: so it is
// neither saved nor sent, and is worked out afresh at every read.
const position = Symbol.for('agentlings.position');

type Placed = Message & { [position]?: number };

/**
 * Where a message stands in its thread, from 0. Only a message that was read
 * from a store has one: not those of the run in progress, nor `tempMemory`'s.
 */
export function positionOf(message: Placed): number | undefined {
  return message[position];
}

export function setPosition(message: Placed, value: number): void {
  message[position] = value;
}

/** A thread's digest once `message` is added. An empty thread's is ''. */
export function nextDigest(digest: string, message: Message): string {
  return createHash('sha256')
    .update(`${digest} ${message.role} ${message.content ?? ''}`)
    .digest('base64url')
    .slice(0, 16);
}
