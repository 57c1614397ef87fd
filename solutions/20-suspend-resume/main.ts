import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { mainThread } from '../../src/config.ts';
import { getWeather } from '../../src/tools/weather.ts';
import { workflowTool } from '../../src/workflow/tool.ts';
import { workflows } from './workflow/shipped.ts';

const { user } = mainThread;
const tools = [
  getWeather,
  ...workflows.map((workflow) => workflowTool(workflow, { user })),
];

await runTerminal({
  thread: 'lesson-20',
  respond: (turn) => runAgent({ ...turn, tools }),
  waiting: async (memory) => waitingIn(await memory.getMessages(), tools),
});
