import { assistant, modelFor } from '../../assistant.ts';
import { listNotes, readNote } from '../../tools/notes.ts';
import { getTime } from '../../tools/time.ts';
import { getWeather } from '../../tools/weather.ts';
import { traceTool } from '../../tracing/wrappers.ts';
import { workflows } from '../../workflow/shipped.ts';
import { runCommand } from '../command.ts';
import { mcpCommand } from './command.ts';
import { assistantTool, offerWorkflow } from './tools.ts';

// Named one by one, so that a new tool is not offered to other programs unasked.
const direct = [getTime, getWeather, listNotes, readNote];

await runCommand(() =>
  mcpCommand(process.argv.slice(2), [
    assistantTool(assistant),
    ...workflows.map((flow) => traceTool(offerWorkflow(flow, modelFor))),
    ...direct.map(traceTool),
  ]),
);
