// Prints the median milliseconds of one call to server-everything's `echo`.

import { createRequire } from 'node:module';
import { serverConfig } from '../../src/mcp/config.ts';
import { openServers } from '../../src/mcp/servers.ts';
import { runTool } from '../../src/toolRunner.ts';
import type { Tool } from '../../src/types.ts';

type Echo = (message: string) => Promise<unknown>;

// Both use the SDK that the project installs, not a peer's copy.
const fromProject = createRequire(new URL('../../src/', import.meta.url));
const sdk = new URL(
  '../../node_modules/@modelcontextprotocol/client/dist/',
  import.meta.url,
);

const entry = {
  command: process.execPath,
  args: [
    fromProject.resolve(
      '@modelcontextprotocol/server-everything/dist/index.js',
    ),
  ],
};

async function ourTools(): Promise<Tool[]> {
  const servers = openServers(
    'none.json',
    [serverConfig('all', entry)],
    60_000,
  );

  return servers.addTo([]);
}

async function client(): Promise<Echo> {
  const echo = (await ourTools()).find(({ name }) => name === 'all__echo');
  const options = { ticket: '1', signal: new AbortController().signal };

  return async (message) => echo?.run(echo.parse({ message }), options);
}

async function runner(): Promise<Echo> {
  const tools = await ourTools();

  return async (message) => {
    const called = {
      name: 'all__echo',
      arguments: JSON.stringify({ message }),
    };
    const call = { id: '1', type: 'function' as const, function: called };

    return (await runTool(call, tools)).content;
  };
}

async function bare(): Promise<Echo> {
  const { Client } = await import(`${sdk}index.mjs`);
  const { StdioClientTransport } = await import(`${sdk}stdio.mjs`);

  const client = new Client({ name: 'bare', version: '1' });
  await client.connect(new StdioClientTransport(entry));
  await client.listTools();

  return async (message) => {
    const call = { name: 'echo', arguments: { message } };

    return (await client.callTool(call)).content[0].text;
  };
}

const [who, size] = process.argv.slice(2);
const echo = await { bare, client, runner }[who as 'bare']();
const times: number[] = [];

// The first half is not counted.
for (let count = -Number(size); count < Number(size); count++) {
  const started = performance.now();
  const text = await echo(`${count}`);
  if (count >= 0) times.push(performance.now() - started);

  if (text !== `Echo: ${count}`) throw new Error(`Wrong result: ${text}`);
}

console.log(times.sort((a, b) => a - b)[times.length >> 1]);
process.exit();
