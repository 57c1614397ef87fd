import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { toolCall } from '../../course/check/props.ts';
import { openServers } from '../../src/mcp/servers.ts';
import { runTool } from '../../src/toolRunner.ts';
import { tempFolder, write } from '../support/files.ts';

/** An entry of mcp.json for odd.js. */
export const odd = (how = {}, rest = {}) => ({
  command: process.execPath,
  args: [
    fileURLToPath(new URL('odd.js', import.meta.url)),
    JSON.stringify(how),
  ],
  ...rest,
});

/** An entry for one of the official servers. */
export const official = (name, ...args) => ({
  command: process.execPath,
  args: [
    createRequire(import.meta.url).resolve(
      `@modelcontextprotocol/server-${name}/dist/index.js`,
    ),
    ...args,
  ],
});

export function homeWith(mcpServers) {
  const home = tempFolder();
  write(home, 'mcp.json', JSON.stringify({ mcpServers }));

  return home;
}

/** Opens these servers for one test. */
export function open(mcpServers, patienceMs = 100_000) {
  const path = join(homeWith(mcpServers), 'mcp.json');
  const servers = openServers(path, [], patienceMs);
  onTestFinished(servers.close);

  const notices = [];
  const onNotice = (text) => notices.push(text);
  const tools = (own = []) => servers.addTo(own, { onNotice });

  return {
    notices,
    tools,
    close: servers.close,
    names: async () => (await tools()).map(({ name }) => name),
    call: async (name, args) =>
      (await runTool(toolCall(name, args), await tools())).content,
  };
}
