import { Console } from 'node:console';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { mcpServer } from '../../mcp/server.ts';
import type { Tool } from '../../types.ts';
import { exitStatus, remark } from '../command.ts';
import { readPort } from '../port.ts';
import { untilStopped } from '../stop.ts';

const help = `Usage: npm run mcp -- [--http] [--port PORT]

Offers the assistant, its workflows and its safe tools to an MCP client. It
speaks over stdio, for an editor to start like this:

  npm --prefix /path/to/this/project run --silent mcp

  --http        listen at http://127.0.0.1:3333/mcp instead
  --port PORT   listen on another port; 0 takes any that is free

A client cannot approve a call. You do, with: npm start -- --thread mcp`;

/** Does what the words after `npm run mcp --` say. Gives the status. */
export async function mcpCommand(
  args: string[],
  tools: Tool[],
): Promise<number> {
  const { values } = parseArgs({
    args,
    options: {
      help: { type: 'boolean', short: 'h' },
      http: { type: 'boolean' },
      port: { type: 'string' },
    },
  });

  if (values.help) {
    console.log(help);
    return exitStatus.done;
  }

  const isHttp = values.http || values.port !== undefined;
  return isHttp ? overHttp(tools, values.port) : overStdio(tools);
}

async function overStdio(tools: Tool[]): Promise<number> {
  // Stdout is the wire now, and one `console.log` in a tool would garble it.
  globalThis.console = new Console(process.stderr);

  serveStdio(() => mcpServer(tools));
  remark('Serving MCP over stdio.');

  // A client says goodbye by closing our input.
  await once(process.stdin, 'end');
  return exitStatus.done;
}

async function overHttp(tools: Tool[], port = '3333'): Promise<number> {
  const { serveHttp } = await import('../../mcp/http.ts');
  const { url } = await serveHttp(tools, readPort(port));
  remark(`Serving MCP at ${url}`);

  return untilStopped();
}
