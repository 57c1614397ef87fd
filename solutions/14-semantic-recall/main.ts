import { runAgent } from '../../src/agent.ts';
import type { SlashCommand } from '../../src/apps/terminal/app.ts';
import { memoryCommands } from '../../src/apps/terminal/memoryCommands.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { withLongTermMemory } from '../../src/context/longTerm.ts';
import { workingMemoryTool } from '../../src/context/workingMemory.ts';
import { runLLM } from '../../src/llm.ts';
import { openMemory } from '../../src/memory.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import type { Message } from '../../src/types.ts';

const noRecall = process.argv.includes('--no-recall');
process.argv = process.argv.filter((word) => word !== '--no-recall');

// A user of its own, so that /forget here leaves your real chats alone.
const user = 'lesson-14';

/** A made-up chat: one remark in passing, and 1,000 messages after it. */
function longChat(): Message[] {
  const turn = (said: string, reply: string): Message[] => [
    { role: 'user', content: said },
    { role: 'assistant', content: reply },
  ];
  const walk = Array.from({ length: 500 }, (_, day) =>
    turn(
      `Plan day ${day + 1} of the walk.`,
      `Day ${day + 1} follows the coast for ten miles.`,
    ),
  );

  return [
    ...turn('Sam will water the plants.', 'Can Sam get in?'),
    ...turn('The spare key is under the stone heron.', 'Good to know.'),
    ...walk.flat(),
  ];
}

const commands: Record<string, SlashCommand> = {};

for (const [name, { help, run }] of Object.entries(memoryCommands)) {
  commands[name] = {
    help,
    run: (session, argument) =>
      run({ ...session, thread: { ...session.thread, user } }, argument),
  };
}

const chat = openMemory({ user, name: 'lesson-14' });
if ((await chat.getMessages()).length === 0) await chat.addMessages(longChat());

await runTerminal({
  thread: 'lesson-14',
  commands,

  async respond(turn) {
    const thread = { ...turn.thread, user };

    // The window, the summary, working memory and recall, in one.
    const llm = withLongTermMemory(runLLM, {
      thread,
      model: noRecall ? 'off' : undefined,
      catchUpMs: 60_000,
      onNotice: (text) => turn.onEvent?.({ type: 'notice', text }),
    });
    const tools = [getTime, getWeather, workingMemoryTool(user)];

    return runAgent({ ...turn, memory: openMemory(thread), llm, tools });
  },
});
