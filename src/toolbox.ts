import { browserToolsFor } from './browser/setup.ts';
import { mainThread } from './config.ts';
import { workingMemoryTool } from './context/workingMemory.ts';
import { withMcpTools } from './mcp/setup.ts';
import { fixed } from './model/fixed.ts';
import { topStories } from './tools/news.ts';
import { noteTools } from './tools/notes.ts';
import { getTime } from './tools/time.ts';
import { getWeather } from './tools/weather.ts';
import type { Tool } from './types.ts';
import { workflows } from './workflow/shipped.ts';
import { type Caller, workflowTool } from './workflow/tool.ts';

/** All that the assistant can do for this person. Add your own tools here. */
export async function toolsFor(
  caller: Caller,
  options: { onNotice?(text: string): void; signal?: AbortSignal } = {},
): Promise<Tool[]> {
  const { user } = caller;

  const tools = [
    getTime,
    getWeather,
    topStories,
    ...personalTools(user),
    ...workflows.map((workflow) => workflowTool(workflow, caller)),
  ];

  // The browser and the servers in mcp.json reach your sites, your mail and
  // your files, so nobody else gets them.
  if (user !== mainThread.user) return tools;

  const browser = await browserToolsFor(caller);
  return withMcpTools([...tools, ...browser], options);
}

// Turning their schemas into JSON is too slow to do again for every turn.
const kept = new Map<string, Tool[]>();
const mostKept = 100;

function personalTools(user: string): Tool[] {
  const tools = kept.get(user) ?? makePersonalTools(user);

  if (kept.size >= mostKept) kept.clear();
  kept.set(user, tools);

  return tools;
}

function makePersonalTools(user: string): Tool[] {
  const tools = [...noteTools(user), workingMemoryTool(user)];
  for (const tool of tools) fixed(tool.definition);

  return tools;
}
