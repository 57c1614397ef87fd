import { withSpan } from '../tracing/span.ts';
import { Declined } from './answer.ts';
import { type Scope, Suspended } from './flow.ts';

/** Traces a piece of a run. To wait, or to be stopped, is not to fail. */
export async function inSpan<T>(
  name: string,
  { runId, path, user, signal }: Scope,
  work: () => Promise<T>,
): Promise<T> {
  const attributes = {
    'workflow.run.id': runId,
    'workflow.path': path,
    'user.id': user,
  };

  const result = await withSpan(name, attributes, async (span) => {
    try {
      return { value: await work() };
    } catch (error) {
      const status = statusAfter(error, signal);
      if (status === 'failed') throw error;

      span.setAttribute('agentlings.status', status);
      return { error };
    }
  });

  if ('error' in result) throw result.error;
  return result.value;
}

function statusAfter(
  error: unknown,
  signal: AbortSignal,
): 'paused' | 'stopped' | 'failed' {
  if (error instanceof Suspended) return 'paused';

  // A step wraps what its work threw.
  const cause = (error instanceof Error && error.cause) || error;

  return cause instanceof Declined || signal.aborted ? 'stopped' : 'failed';
}
