import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import { remark } from '../../src/apps/command.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { inHome } from '../../src/config.ts';
import { withImages } from '../../src/images.ts';
import { runLLM } from '../../src/llm.ts';
import { serverConfig } from '../../src/mcp/config.ts';
import { openServers } from '../../src/mcp/servers.ts';
import { getTime } from '../../src/tools/time.ts';

// An entry as in mcp.json. It runs `tsx notebook.ts notebook.md`.
const notebook = serverConfig('notebook', {
  command: process.execPath,
  args: [
    createRequire(import.meta.url).resolve('tsx/cli'),
    fileURLToPath(new URL('./notebook.ts', import.meta.url)),
    inHome('notebook.md'),
  ],
  allow: ['list_ideas'],
});

const servers = openServers(inHome('mcp.json'), [notebook]);

await runTerminal({
  thread: 'lesson-22',

  async respond(turn) {
    const { signal, onEvent } = turn;
    const onNotice = (text: string) => onEvent?.({ type: 'notice', text });

    const tools = await servers.addTo([getTime], { signal, onNotice });

    return runAgent({ ...turn, tools, llm: withImages(runLLM, onNotice) });
  },

  async waiting(memory) {
    const tools = await servers.addTo([getTime], { onNotice: remark });

    return waitingIn(await memory.getMessages(), tools);
  },
});
