import { workingMemoryTool } from './context/workingMemory.ts';
import { listNotes, readNote, writeNote } from './tools/notes.ts';
import { getTime } from './tools/time.ts';
import { getWeather } from './tools/weather.ts';
import type { Tool } from './types.ts';
import { workflows } from './workflow/shipped.ts';
import { type Caller, workflowTool } from './workflow/tool.ts';

const basics = [getTime, getWeather, listNotes, readNote, writeNote];

/** All that the assistant can do for this person. Add your own tools here. */
export async function toolsFor(
  caller: Caller,
  _onNotice?: (text: string) => void,
): Promise<Tool[]> {
  return [
    ...basics,
    workingMemoryTool(caller.user),
    ...workflows.map((workflow) => workflowTool(workflow, caller)),
  ];
}
