import { withSpan } from './span.ts';

/**
 * One span for each use of an input processor, a tripwire or any other check.
 * It records whether the check said stop, and none of the text.
 */
export function traceGuard<Args extends unknown[], Result>(
  guard: (...args: Args) => Result | Promise<Result>,
  name: string,
): (...args: Args) => Promise<Result> {
  return (...args) =>
    withSpan(`guardrail ${name}`, {}, async (span) => {
      const verdict = await guard(...args);

      if (verdict instanceof Object && 'stop' in verdict) {
        span.setAttribute('agentlings.status', 'stopped');
      }
      return verdict;
    });
}
