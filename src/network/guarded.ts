import { runAgent } from '../agent.ts';
import { withSecretsMasked } from '../guardrails/secrets.ts';
import { traceAgent, traceTool } from '../tracing/wrappers.ts';
import type { AgentOptions, AgentResult } from '../types.ts';

/**
 * `runAgent`, traced under a name and with keys masked. The wrappers round its
 * caller do not reach this agent's own tools and log.
 */
export function runGuarded(
  name: string,
  user: string,
  options: AgentOptions,
): Promise<AgentResult> {
  const agent = withSecretsMasked(traceAgent(runAgent, name));

  // A trace takes its owner from the thread, and /forget goes by the owner.
  const owned = { thread: { user, name }, ...options };

  return agent({ ...owned, tools: options.tools.map(traceTool) });
}
