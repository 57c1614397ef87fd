// Prints the milliseconds until the tools of this many servers are listed.

import { fileURLToPath } from 'node:url';
import { serverConfig } from '../../src/mcp/config.ts';
import { openServers } from '../../src/mcp/servers.ts';

const server = fileURLToPath(new URL('../../test/mcp/odd.js', import.meta.url));
const entry = { command: process.execPath, args: [server, '{"delayMs":1000}'] };

const configs = Array.from({ length: Number(process.argv[2]) }, (_, index) =>
  serverConfig(`server${index}`, { ...entry, only: ['echo'] }),
);

const started = performance.now();
const tools = await openServers('none.json', configs).addTo([]);
if (tools.length !== configs.length) throw new Error('A server is missing.');

console.log(performance.now() - started);
process.exit();
