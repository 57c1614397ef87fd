import { randomUUID } from 'node:crypto';
import {
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type RequestId,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { maskTool } from '../guardrails/secrets.ts';
import { configuredSecrets, maskData, maskSecrets } from '../text/secrets.ts';
import type { AgentEvent, Tool, ToolCall } from '../types.ts';
import { callTool, listTools, safeTools } from './offer.ts';

/**
 * An MCP server for these tools, for any transport and either protocol.
 * `onCall` hears the client's id for each call that it starts.
 */
export function mcpServer(
  tools: Tool[],
  onCall?: (id: RequestId) => void,
): McpServer {
  const mcp = new McpServer({ name: 'agentlings', version: '0.1.0' });

  // Our tools check their own arguments, so they go below `registerTool`.
  const { server } = mcp;
  server.registerCapabilities({ tools: {} });

  server.setRequestHandler('tools/list', () => ({ tools: listTools(tools) }));

  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const { name, arguments: args = {} } = params;
    const secrets = configuredSecrets();

    // MCP keeps `isError` for a tool that exists.
    const tool = safeTools(tools).find((each) => each.name === name);
    if (!tool) {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        maskSecrets(`There is no tool called ${name}.`, secrets),
      );
    }

    onCall?.(mcpReq.id);

    const call: ToolCall = {
      id: randomUUID(),
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    };
    const options = { signal: mcpReq.signal, onEvent: progressTo(mcpReq) };
    const result = await callTool(call, [maskTool(tool, secrets)], options);

    // An error about the arguments may quote one of them.
    return maskData(result, secrets);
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
