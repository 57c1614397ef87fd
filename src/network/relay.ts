import { oneLine } from '../text/plain.ts';
import type { RunOptions } from '../types.ts';

type Listener = RunOptions['onEvent'];

/**
 * Tells the caller what a sub-agent is doing, as notices. Passed on as they
 * are, its text and replies would be taken for the caller's own answer.
 */
export function relay(name: string, onEvent: Listener): Listener {
  if (!onEvent) return undefined;

  return (event) => {
    if (event.type === 'notice') onEvent(event);
    if (event.type !== 'call') return;

    const { name: tool, arguments: args } = event.call.function;
    onEvent({ type: 'notice', text: oneLine(`${name}: ${tool} ${args}`, 100) });
  };
}
