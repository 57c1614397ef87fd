import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import {
  localhostHostValidation,
  localhostOriginValidation,
  toNodeHandler,
} from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { AgentError, messageOf } from '../errors.ts';
import type { Tool } from '../types.ts';
import { cancellableServer } from './cancel.ts';
import { mcpServer } from './server.ts';

/** Serves the tools to this machine only. Port 0 takes any that is free. */
export async function serveHttp(
  tools: Tool[],
  port: number,
): Promise<{ url: string; close(): void }> {
  function handle(request: IncomingMessage, reply: ServerResponse): void {
    const handler = createMcpHandler(({ era }) =>
      era === 'legacy'
        ? cancellableServer(tools, request, reply)
        : mcpServer(tools),
    );
    void toNodeHandler(handler)(request, reply);
  }

  // Any web page can make the browser that shows it call this machine.
  const hasOurHost = localhostHostValidation();
  const hasOurOrigin = localhostOriginValidation();

  const server = createServer((request, reply) => {
    if (!hasOurHost(request, reply) || !hasOurOrigin(request, reply)) return;

    if (request.url?.split('?')[0] === '/mcp') handle(request, reply);
    else reply.writeHead(404).end('The MCP server is at /mcp.\n');
  });

  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    throw new AgentError(`${messageOf(error)}. Choose another with --port.`);
  });
  const bound = server.address() as AddressInfo;

  return {
    url: `http://${bound.address}:${bound.port}/mcp`,
    close: () => server.close().closeAllConnections(),
  };
}
