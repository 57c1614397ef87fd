import { setting } from '../config.ts';
import type { Tool } from '../types.ts';
import type { Caller } from '../workflow/tool.ts';

/** The browser's tools. Until a site is allowed, their code is not loaded. */
export async function browserToolsFor(caller: Caller): Promise<Tool[]> {
  if (!setting('AGENT_BROWSER_SITES')) return [];

  const { browserTools } = await import('./tools.ts');
  return browserTools(caller);
}
