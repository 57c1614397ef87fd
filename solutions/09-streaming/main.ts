import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { listNotes, readNote, writeNote } from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import type { AgentEvent } from '../../src/types.ts';
import { runLLM } from './llm.ts';

const tools = [getWeather, getTime, listNotes, readNote, writeNote];

await runTerminal({
  thread: 'lesson-9',
  waiting: async (memory) => waitingIn(await memory.getMessages(), tools),

  respond(turn) {
    let pieces = 0;

    // Passes each event on to the terminal, and counts the pieces of text.
    function onEvent(event: AgentEvent): void {
      turn.onEvent?.(event);

      if (event.type === 'text') pieces++;
      if (event.type !== 'reply' || event.message.tool_calls) return;

      const text = `Pieces of text before the reply was whole: ${pieces}`;
      turn.onEvent?.({ type: 'notice', text });
    }

    return runAgent({ ...turn, tools, llm: runLLM, onEvent });
  },
});
