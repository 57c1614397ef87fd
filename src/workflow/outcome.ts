// The ways in which a run can end.

import { AgentError, messageOf } from '../errors.ts';
import type { Pending } from '../types.ts';
import { Declined, Suspended } from './flow.ts';

export type Outcome<Out = unknown> =
  | { status: 'done'; output: Out }
  | { status: 'paused'; pending: Pending[] }
  /** Interrupted, cancelled, or the person declined to answer. */
  | { status: 'stopped'; reason: string }
  | { status: 'failed'; reason: string };

/** What it means that a flow threw. To wait, or to be stopped, is not to fail. */
export function outcomeOf(
  error: unknown,
  signal?: AbortSignal,
): Outcome<never> {
  if (error instanceof Suspended) {
    return { status: 'paused', pending: error.pending };
  }

  const cause = causeOf(error);
  if (cause instanceof Declined) {
    return { status: 'stopped', reason: cause.message };
  }
  if (signal?.aborted) return { status: 'stopped', reason: 'Interrupted.' };

  return { status: 'failed', reason: messageOf(error) };
}

/** A step wraps what its work threw in an error that names the step. */
export function causeOf(error: unknown): unknown {
  return (error instanceof AgentError && error.cause) || error;
}
