import { runAgent } from '../../src/agent.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { withSummary } from '../../src/context/summary.ts';
import { withWindow } from '../../src/context/window.ts';
import {
  withWorkingMemory,
  workingMemoryTool,
} from '../../src/context/workingMemory.ts';
import { runLLM } from '../../src/llm.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';

await runTerminal({
  thread: 'lesson-13',

  respond(turn) {
    const { thread, onEvent } = turn;
    const onNotice = (text: string) => onEvent?.({ type: 'notice', text });

    // Outside the window, so that the window's budget counts the profile.
    const windowed = withWindow(withSummary(runLLM, { thread, onNotice }));
    const llm = withWorkingMemory(windowed, thread.user);

    const tools = [getTime, getWeather, workingMemoryTool(thread.user)];

    return runAgent({ ...turn, llm, tools });
  },
});
