import { runAgent } from './agent.ts';
import { waitingIn } from './approval.ts';
import type { TerminalApp } from './apps/terminal/app.ts';
import { listNotes, readNote, writeNote } from './tools/notes.ts';
import { getTime } from './tools/time.ts';
import { getWeather } from './tools/weather.ts';
import type { Tool } from './types.ts';

export const tools: Tool[] = [
  getTime,
  getWeather,
  listNotes,
  readNote,
  writeNote,
];

/** The finished assistant: the one place where the parts are put together. */
export const assistant: TerminalApp = {
  respond: (turn) => runAgent({ ...turn, tools }),
  waiting: async (memory) => waitingIn(await memory.getMessages(), tools),
};
