import { randomUUID } from 'node:crypto';
import { McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { maskTool } from '../guardrails/secrets.ts';
import { configuredSecrets, maskData, maskSecrets } from '../text/secrets.ts';
import type { AgentEvent, Tool, ToolCall } from '../types.ts';
import { callTool, listTools } from './offer.ts';

/** An MCP server for these tools, for any transport and either protocol. */
export function mcpServer(tools: Tool[]): McpServer {
  const mcp = new McpServer({ name: 'agentlings', version: '0.1.0' });

  // Our tools check their own arguments, so they go below `registerTool`.
  const { server } = mcp;
  server.registerCapabilities({ tools: {} });

  server.setRequestHandler('tools/list', () => ({ tools: listTools(tools) }));

  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const { name, arguments: args = {} } = params;
    const call: ToolCall = {
      id: randomUUID(),
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    };

    const options = { signal: mcpReq.signal, onEvent: progressTo(mcpReq) };
    const secrets = configuredSecrets();
    const masked = tools.map((tool) => maskTool(tool, secrets));

    // An error about the arguments may quote one of them.
    return maskData(await callTool(call, masked, options), secrets);
  });

  return mcp;
}

/** Tells a client of each step, if it asked, so that it does not give up. */
function progressTo(
  request: ServerContext['mcpReq'],
): (event: AgentEvent) => void {
  const progressToken = request._meta?.progressToken;
  let progress = 0;

  return (event) => {
    if (progressToken === undefined) return;
    if (event.type !== 'call' && event.type !== 'notice') return;

    const message = maskSecrets(
      event.type === 'call'
        ? `Running ${event.call.function.name}`
        : event.text,
    );
    const params = { progressToken, progress: ++progress, message };

    // This fails only if the client has gone.
    request
      .notify({ method: 'notifications/progress', params })
      .catch(() => undefined);
  };
}
