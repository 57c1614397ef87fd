import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import type { Turn } from '../../src/apps/terminal/app.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { runLLM } from '../../src/llm.ts';
import { llmFor } from '../../src/llmFor.ts';
import { configuredModels } from '../../src/model/providers.ts';
import { listNotes, readNote, writeNote } from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import type { LLM } from '../../src/types.ts';

const tools = [getWeather, getTime, listNotes, readNote, writeNote];

// The terminal would refuse a flag that is not one of its own.
const isBare = process.argv.includes('--bare');
process.argv = process.argv.filter((word) => word !== '--bare');

/** The drill: a model with no credit comes first, ahead of your own. */
function modelFor({ onEvent }: Turn): LLM {
  const broke = 'practice/broke';
  if (isBare) return (request) => runLLM({ ...request, model: broke });

  const yours = configuredModels();
  const rest = yours === 'practice' ? 'practice/busy' : yours;

  return llmFor(`${broke}, ${rest}`, {
    onNotice: (text) => onEvent?.({ type: 'notice', text }),
  });
}

await runTerminal({
  thread: 'lesson-11',
  respond: (turn) => runAgent({ ...turn, tools, llm: modelFor(turn) }),
  waiting: async (memory) => waitingIn(await memory.getMessages(), tools),
});
