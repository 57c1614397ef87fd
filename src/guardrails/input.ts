import { userSays } from '../history.ts';
import type { Agent, AgentOptions } from '../types.ts';
import { runGuard, stoppedBy, type Verdict } from './guard.ts';

/** Gives back the text, changed or not, or `{ stop: reason }`. */
export type InputProcessor = (
  text: string,
  options: AgentOptions,
) => Verdict<string>;

/** Passes each new message through the processors before the agent sees it. */
export function withInputProcessors(
  agent: Agent,
  processors: InputProcessor[],
): Agent {
  return async (options) => {
    // A resume brings no message, and the one it continues has passed already.
    if (options.userMessage === undefined) return agent(options);

    // Refuse a blank or oversized message before a judge is paid to read it.
    let text = userSays(options.userMessage).content;

    try {
      for (const processor of processors) {
        // The options too must lose what an earlier processor took out.
        const current = { ...options, userMessage: text };

        text = await runGuard(() => processor(text, current), options.signal);
        if (!text?.trim()) {
          return { status: 'stopped', reason: 'The message was left empty.' };
        }
      }
    } catch (error) {
      return stoppedBy(error);
    }

    return agent({ ...options, userMessage: text });
  };
}
