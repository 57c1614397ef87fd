import { setTimeout } from 'node:timers/promises';
import type { LLM } from '../types.ts';
import { ModelError, type ModelFault } from './errors.ts';
import { watchRequest } from './shown.ts';

export interface RetryOptions {
  /** Is told of each wait before it begins. */
  onNotice?: (text: string) => void;
  /** Does the waiting. A test passes one that takes no time. */
  wait?: (ms: number, signal?: AbortSignal) => Promise<void>;
}

const passingFaults: ModelFault[] = ['rate-limit', 'server', 'slip'];
const mostAttempts = 3;
const longestWaitMs = 60_000;

/** Wraps a model so that a fault which tends to pass is waited out. */
export function withRetry(llm: LLM, options: RetryOptions = {}): LLM {
  const { onNotice, wait = sleep } = options;

  return async (original) => {
    const { request, canRepeat } = watchRequest(original);

    for (let attempt = 1; ; attempt++) {
      try {
        return await llm(request);
      } catch (error) {
        if (!(error instanceof ModelError) || !canRepeat()) throw error;
        if (!passingFaults.includes(error.kind)) throw error;

        const ms = error.retryAfterMs ?? 1000 * 2 ** (attempt - 1);
        if (attempt === mostAttempts || ms > longestWaitMs) throw error;

        const seconds = Math.ceil(ms / 1000);
        onNotice?.(`${error.summary} Trying again in ${seconds} s.`);
        await wait(ms, request.signal);
      }
    }
  };
}

/** Throws as soon as the signal aborts. */
function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return setTimeout(ms, undefined, { signal });
}
