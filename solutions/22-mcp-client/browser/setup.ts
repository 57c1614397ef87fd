import type { Tool } from '../../../src/types.ts';
import type { Caller } from '../../../src/workflow/tool.ts';

/** There is no browser until lesson 25, which replaces this file. */
export async function browserToolsFor(_caller: Caller): Promise<Tool[]> {
  return [];
}
