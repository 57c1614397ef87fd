import { AgentError } from '../../errors.ts';
import { type Claim, claim, isClaimed, release } from './claims.ts';

/** The message is known not to have arrived, and another try may work. */
export class NotSent extends AgentError {}

export interface Errand {
  /** Slow, and costs money, but it is safe to do twice. */
  write(): Promise<string>;
  send(text: string): Promise<void>;
}

/** Sends a slot's message, unless someone has. Says whether this call did. */
export async function sendOnce(slot: Claim, errand: Errand): Promise<boolean> {
  if (await isClaimed(slot)) return false;

  // Claim as late as can be, so that a crash while writing loses nothing.
  const text = await errand.write();
  if (!(await claim(slot))) return false;

  try {
    await errand.send(text);
  } catch (error) {
    if (error instanceof NotSent) await release(slot);
    throw error;
  }
  return true;
}
