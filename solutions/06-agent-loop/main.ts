import * as z from 'zod';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { defineTool } from '../../src/tool.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import { runAgent } from './agent.ts';

// Models see tokens rather than letters, so they are poor at this.
const countCharacters = defineTool({
  name: 'count_characters',
  description: 'Count the characters in a text.',
  parameters: z.object({ text: z.string() }),
  run: ({ text }) => ({ characters: [...text].length }),
});

const tools = [getWeather, getTime, countCharacters];

await runTerminal({
  thread: 'lesson-6',
  respond: (turn) => runAgent({ ...turn, tools }),
});
