import { workingMemoryTool } from '../../src/context/workingMemory.ts';
import { noteTools } from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import type { Tool } from '../../src/types.ts';
import { workflows } from '../../src/workflow/shipped.ts';
import { type Caller, workflowTool } from '../../src/workflow/tool.ts';

/** All that the assistant can do for this person. Add your own tools here. */
export async function toolsFor(
  caller: Caller,
  _options: { onNotice?(text: string): void; signal?: AbortSignal } = {},
): Promise<Tool[]> {
  const { user } = caller;

  const tools = [
    getTime,
    getWeather,
    ...noteTools(user),
    workingMemoryTool(user),
    ...workflows.map((workflow) => workflowTool(workflow, caller)),
  ];

  return tools;
}
