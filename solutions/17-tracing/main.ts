import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import { remark } from '../../src/apps/command.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { withInputProcessors } from '../../src/guardrails/input.ts';
import { runLLM } from '../../src/llm.ts';
import { listNotes, readNote, writeNote } from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import { traceGuard } from '../../src/tracing/guards.ts';
import { startTracing } from '../../src/tracing/start.ts';
import { traceAgent, traceLLM, traceTool } from '../../src/tracing/wrappers.ts';

function hideLongNumbers(text: string): string {
  return text.replace(/\d{6,}/g, '[number]');
}

const guarded = withInputProcessors(runAgent, [
  traceGuard(hideLongNumbers, 'numbers'),
]);

const agent = traceAgent(guarded, 'assistant');
const llm = traceLLM(runLLM);
const tools = [getWeather, getTime, listNotes, readNote, writeNote].map(
  traceTool,
);

await startTracing(remark);

await runTerminal({
  thread: 'lesson-17',
  respond: (turn) => agent({ ...turn, tools, llm }),
  waiting: async (memory) => waitingIn(await memory.getMessages(), tools),
});
