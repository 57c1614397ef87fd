import { toolsFor } from '../../toolbox.ts';
import type { Tool } from '../../types.ts';

/**
 * The tools that the model is offered: the assistant's own. They are a guest's,
 * so no MCP server or browser is started, and neither can move a score.
 */
export function offeredTools(): Promise<Tool[]> {
  return toolsFor({ user: 'eval' });
}
