import { AgentError, messageOf } from '../errors.ts';
import type { AgentResult } from '../types.ts';

/** What a guard gives back to end the turn. `stop` is the reason. */
export interface Stop {
  stop: string;
}

/** A guard may answer at once, or take its time. */
export type Verdict<T> = T | Stop | Promise<T | Stop>;

/** Carries a guard's reason out through the loop, which knows no guards. */
export class Blocked extends AgentError {
  override name = 'Blocked';
}

/**
 * Runs one guard, and gives back its answer. Throws `Blocked` if it says
 * stop, and also if it fails: a check that did not run has not passed.
 */
export async function runGuard<T>(
  guard: () => Verdict<T>,
  signal?: AbortSignal,
): Promise<T> {
  let verdict: T | Stop;

  try {
    verdict = await untilAborted(guard, signal);
  } catch (error) {
    throw signal?.aborted ? new Blocked('Interrupted.') : guardFailed(error);
  }

  if (isStop(verdict)) throw new Blocked(verdict.stop);
  return verdict;
}

export function guardFailed(cause: unknown): Blocked {
  return new Blocked(`A guard failed: ${messageOf(cause)}`, { cause });
}

/** Turns `Blocked` into a stopped run. Any other error is thrown again. */
export function stoppedBy(error: unknown): AgentResult {
  if (!(error instanceof Blocked)) throw error;

  return { status: 'stopped', reason: error.message };
}

function isStop(verdict: unknown): verdict is Stop {
  return typeof verdict === 'object' && verdict !== null && 'stop' in verdict;
}

// A guard is handed the signal, but is not trusted to listen to it.
async function untilAborted<T>(
  work: () => T | Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  signal?.throwIfAborted();

  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const onAbort = (): void => reject(signal?.reason);
  signal?.addEventListener('abort', onAbort);

  try {
    return await Promise.race([work(), aborted]);
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}
