import { runCommand } from '../../src/apps/command.ts';
import { assistantTool } from '../../src/apps/mcp/tools.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { assistant } from '../../src/assistant.ts';
import { serveHttp } from '../../src/mcp/http.ts';
import { readNote, writeNote } from '../../src/tools/notes.ts';
import { playEditor } from './editor.ts';

const [first, ...rest] = process.argv.slice(2);

if (first === '--editor') {
  // `writeNote` is here to see whether your server keeps it back.
  const tools = [assistantTool(assistant), readNote, writeNote];

  await runCommand(async () => {
    const { url } = await serveHttp(tools, 0);
    await playEditor(url, rest);
  });
} else {
  await runTerminal({ ...assistant, thread: 'lesson-23' });
}
