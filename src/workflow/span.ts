import { withSpan } from '../tracing/span.ts';
import type { Scope } from './flow.ts';
import { outcomeOf } from './outcome.ts';

/** Traces a piece of a run. Only a failure is marked as an error. */
export async function traceFlow<T>(
  kind: 'invoke_workflow' | 'step',
  name: string,
  { runId, path, user, signal }: Scope,
  work: () => Promise<T>,
): Promise<T> {
  const attributes = {
    'workflow.run.id': runId,
    'workflow.path': path,
    'user.id': user,
    // OpenTelemetry has names for a workflow, and none for its steps.
    ...(kind !== 'step' && {
      'gen_ai.operation.name': kind,
      'gen_ai.agent.name': name,
    }),
  };

  const result = await withSpan(`${kind} ${name}`, attributes, async (span) => {
    try {
      return { value: await work() };
    } catch (error) {
      const { status } = outcomeOf(error, signal);
      if (status === 'failed') throw error;

      span.setAttribute('agentlings.status', status);
      return { error };
    }
  });

  if ('error' in result) throw result.error;
  return result.value;
}
