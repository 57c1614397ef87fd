import { inspect } from 'node:util';

/**
 * A problem that the person can fix. Its message says what happened and what
 * to do, so it is shown without a stack trace. Any other error is a bug.
 */
export class AgentError extends Error {
  override name = 'AgentError';

  /** For the launcher, whose own copy of this class fails `instanceof`. */
  get isFixable(): boolean {
    return true;
  }
}

/** The command was typed wrongly. */
export class UsageError extends AgentError {
  override name = 'UsageError';
}

/** JavaScript lets code throw anything, not only an Error. */
export function messageOf(error: unknown): string {
  if (typeof error === 'string') return error;
  if (!(error instanceof Error)) return inspect(error);

  // Node's has no message when each address of a host, such as localhost, fails.
  if (error instanceof AggregateError && !error.message) {
    return error.errors.map(messageOf).join('; ');
  }
  return error.message;
}

/** The short name that Node gives a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
