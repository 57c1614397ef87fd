import * as z from 'zod';
import { AgentError } from '../errors.ts';
import type { Agent, Context } from '../types.ts';

/** Writes the system prompt for one run. */
export type Instructions = (context: Context) => string | Promise<string>;

/**
 * The part of the context that a schema describes, with its type. It is
 * checked, not cast: a context can come from a flag, a job or a request.
 */
export function readContext<T>(schema: z.ZodType<T>, context: Context = {}): T {
  const result = schema.safeParse(context);
  if (result.success) return result.data;

  throw new AgentError(
    `The run's context is wrong.\n${z.prettifyError(result.error)}`,
  );
}

/** Gives the agent a system prompt made from the context of each run. */
export function withInstructions(
  agent: Agent,
  instructions: Instructions,
): Agent {
  return async (options) => {
    const system = await instructions(options.context ?? {});

    return agent({ ...options, system });
  };
}
