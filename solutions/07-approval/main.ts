import { waitingIn } from '../../src/approval.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { listNotes, readNote, writeNote } from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import { runAgent } from './agent.ts';

const tools = [getWeather, getTime, listNotes, readNote, writeNote];

await runTerminal({
  thread: 'lesson-7',
  respond: (turn) => runAgent({ ...turn, tools }),
  waiting: async (memory) => waitingIn(await memory.getMessages(), tools),
});
