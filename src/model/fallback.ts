import type { LLM } from '../types.ts';
import { ModelError } from './errors.ts';
import { watchRequest } from './shown.ts';

/** Asks `first`. If that model fails, says so and asks `second`. */
export function withFallback(
  first: LLM,
  second: LLM,
  onSwitch?: (error: ModelError) => void,
): LLM {
  return async (original) => {
    const { request, canRepeat } = watchRequest(original);

    try {
      return await first(request);
    } catch (error) {
      if (!(error instanceof ModelError) || !canRepeat()) throw error;

      // These are cured by a changed request, which is the caller's to make.
      if (error.kind === 'context' || error.kind === 'format') throw error;

      onSwitch?.(error);
      return second(request);
    }
  };
}
