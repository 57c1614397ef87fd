import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import { runAgent } from './agent.ts';

const tools = [getWeather, getTime];

await runTerminal({
  // A second call can still go unanswered, so nothing is kept yet.
  respond: (turn) => runAgent({ ...turn, tools, memory: tempMemory() }),
});
