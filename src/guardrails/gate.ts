import { runLLM } from '../llm.ts';
import { openMemory } from '../memory.ts';
import type { AgentEvent, AgentOptions } from '../types.ts';

/**
 * Options for a run that may ask the model at once, but can show, save and
 * do nothing until `cleared` resolves. If it rejects, the run fails with it.
 */
export function behindGate(
  options: AgentOptions,
  cleared: Promise<unknown>,
): AgentOptions {
  const { llm = runLLM, memory = openMemory(), onEvent } = options;

  let held: AgentEvent[] | undefined = [];
  const opened = cleared.then(() => {
    for (const event of held ?? []) onEvent?.(event);
    held = undefined;
  });
  // A run that ends before it reaches the gate never looks at this promise.
  opened.catch(() => undefined);

  return {
    ...options,

    onEvent: onEvent && ((event) => (held ? held.push(event) : onEvent(event))),

    // The loop saves nothing and runs no tool until it has the first reply.
    async llm(request) {
      const reply = await llm(request);
      await opened;

      return reply;
    },

    // An agent that brings its own model is caught here, at its first save.
    memory: {
      ...memory,
      async addMessages(messages) {
        await opened;
        await memory.addMessages(messages);
      },
    },
  };
}
