// Over HTTP, each request gets an MCP server of its own. A 2026 client cancels
// by hanging up, which the SDK sees. A 2025 client sends a second request, and
// so tells a server that has never heard of the first.

import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { McpServer, RequestId } from '@modelcontextprotocol/server';
import type { Tool } from '../types.ts';
import { mcpServer } from './server.ts';

/** Who is running each call. Closing a server aborts its call's signal. */
const running = new Map<string, McpServer>();

/** A server for one request of a 2025 client, who may cancel it or leave. */
export function cancellableServer(
  tools: Tool[],
  request: IncomingMessage,
  reply: ServerResponse,
): McpServer {
  // Every client counts its calls from 0, so each is given a name to send back.
  const session = request.headers['mcp-session-id'] ?? randomUUID();
  reply.setHeader('mcp-session-id', session);

  const keyOf = (id?: RequestId): string => JSON.stringify([session, id]);

  const mcp = mcpServer(tools, (id) => {
    running.set(keyOf(id), mcp);
    reply.on('close', () => running.delete(keyOf(id)));
  });

  mcp.server.setNotificationHandler('notifications/cancelled', ({ params }) =>
    running.get(keyOf(params.requestId))?.close(),
  );

  // An answer cannot be fetched later, so there is no point in finishing it.
  reply.on('close', () => void mcp.close());

  return mcp;
}
