import * as z from 'zod';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { defineTool } from '../../src/tool.ts';
import { runAgent } from './agent.ts';

const getWeather = defineTool({
  name: 'get_weather',
  description: 'Get the weather in a city.',
  parameters: z.object({ city: z.string() }),
  run: () => 'Nothing runs this yet.',
});

await runTerminal({
  // A call with no result would spoil a saved thread, so each turn gets a
  // memory that is thrown away.
  respond: (turn) =>
    runAgent({ ...turn, tools: [getWeather], memory: tempMemory() }),
});
