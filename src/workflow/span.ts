import { withSpan } from '../tracing/span.ts';
import { type Scope, Suspended } from './flow.ts';

/** Traces a piece of a run. Waiting for a person does not count as failing. */
export async function inSpan<T>(
  name: string,
  { runId, path, user }: Scope,
  work: () => Promise<T>,
): Promise<T> {
  const attributes = {
    'workflow.run.id': runId,
    'workflow.path': path,
    'user.id': user,
  };

  const result = await withSpan(name, attributes, () =>
    work().catch((error: unknown) => {
      if (error instanceof Suspended) return error;
      throw error;
    }),
  );

  if (result instanceof Suspended) throw result;
  return result;
}
