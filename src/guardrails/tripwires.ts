import { userSays } from '../history.ts';
import type { Agent, AgentOptions } from '../types.ts';
import { behindGate } from './gate.ts';
import { runGuard, stoppedBy, type Verdict } from './guard.ts';

/**
 * Gives back `{ stop: reason }` to trip. It cannot rewrite the message, so
 * text counts as a pass, and an input processor can serve as a tripwire.
 */
export type Tripwire = (
  text: string,
  options: AgentOptions,
) => Verdict<string | undefined>;

/** Checks each new message while the model is already answering it. */
export function withTripwires(agent: Agent, tripwires: Tripwire[]): Agent {
  return async (options) => {
    if (options.userMessage === undefined) return agent(options);
    const text = userSays(options.userMessage).content;

    const controller = new AbortController();
    const signal = options.signal
      ? AbortSignal.any([options.signal, controller.signal])
      : controller.signal;
    const stoppable = { ...options, signal };

    const cleared = Promise.all(
      tripwires.map((wire) => runGuard(() => wire(text, stoppable), signal)),
    );
    const run = agent(behindGate(stoppable, cleared));

    try {
      const [result] = await Promise.all([run, cleared]);
      return result;
    } catch (error) {
      controller.abort();
      // Let the run give up its hold on the thread before the caller goes on.
      await Promise.allSettled([run]);

      return stoppedBy(error);
    }
  };
}
