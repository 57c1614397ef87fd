import type { LLMRequest } from '../types.ts';

export interface Watched {
  /** Send this in place of the request. */
  request: LLMRequest;
  /** False once text has gone to `onText`, or the run has been stopped. */
  canRepeat(): boolean;
}

/** For a wrapper that may ask twice. Text on a screen cannot be taken back. */
export function watchRequest(request: LLMRequest): Watched {
  const { onText, signal } = request;
  let hasShown = false;

  function show(text: string): void {
    hasShown ||= text !== '';
    onText?.(text);
  }

  return {
    request: onText ? { ...request, onText: show } : request,
    canRepeat: () => !hasShown && !signal?.aborted,
  };
}
