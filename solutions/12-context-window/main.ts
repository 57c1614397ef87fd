import { runAgent } from '../../src/agent.ts';
import { remark } from '../../src/apps/command.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { withSummary } from '../../src/context/summary.ts';
import { countTokens } from '../../src/context/tokens.ts';
import { withWindow } from '../../src/context/window.ts';
import { runLLM } from '../../src/llm.ts';
import { openMemory } from '../../src/memory.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import type { LLM, Message } from '../../src/types.ts';

/** Takes one of this program's options out of the terminal's way. */
function takeFlag(flag: string): boolean {
  const isSet = process.argv.includes(flag);
  process.argv = process.argv.filter((word) => word !== flag);

  return isSet;
}

const noWindow = takeFlag('--no-window');
const noSummary = takeFlag('--no-summary');

/** 300 made-up messages. Only the first says who is talking. */
function longChat(): Message[] {
  return Array.from({ length: 150 }, (_, day): Message[] => [
    {
      role: 'user',
      content: day ? `Plan day ${day} of the walk.` : 'My name is Ada.',
    },
    {
      role: 'assistant',
      content: day ? `Day ${day} follows the coast for ten miles.` : 'Noted.',
    },
  ]).flat();
}

// A user of its own, so that your assistant never takes you for Ada.
const user = 'lesson-12';

const chat = openMemory({ user, name: 'lesson-12' });
if ((await chat.getMessages()).length === 0) await chat.addMessages(longChat());

// Innermost, so that it sees each request as the provider will.
const metered: LLM = (request) => {
  const { messages, tools } = request;
  const tokens = countTokens(messages, tools);

  remark(
    tools
      ? `Sending ${messages.length} messages, about ${tokens} tokens.`
      : `Summarising about ${tokens} tokens.`,
  );
  return runLLM(request);
};

await runTerminal({
  thread: 'lesson-12',

  async respond(turn) {
    const thread = { ...turn.thread, user };
    const memory = openMemory(thread);

    let llm = metered;
    if (!noSummary && !noWindow) {
      llm = withSummary(llm, { thread, onNotice: remark });
    }
    if (!noWindow) llm = withWindow(llm);

    return runAgent({ ...turn, memory, llm, tools: [getTime, getWeather] });
  },
});
