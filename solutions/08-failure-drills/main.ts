import * as z from 'zod';
import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { defineTool } from '../../src/tool.ts';
import { listNotes, readNote, writeNote } from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import { runLLM } from '../04-first-tool/llm.ts';

// The drill. It pretends to send, then dies before any result can be saved.
const sendPostcard = defineTool({
  name: 'send_postcard',
  description: 'Send a postcard from a city.',
  parameters: z.object({ city: z.string() }),
  needsApproval: true,

  run() {
    console.error('\nThe postcard is sent. Then the power fails.');
    process.exit(1);
  },
});

const tools = [
  getWeather,
  getTime,
  listNotes,
  readNote,
  writeNote,
  sendPostcard,
];

await runTerminal({
  thread: 'lesson-8',
  respond: (turn) => runAgent({ ...turn, tools, llm: runLLM }),
  waiting: async (memory) => waitingIn(await memory.getMessages(), tools),
});
