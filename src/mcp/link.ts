// One server over time: it starts, may die, and is started again.

import {
  type CallToolResult,
  type Tool as ListedTool,
  ProtocolError,
} from '@modelcontextprotocol/client';
import { messageOf } from '../errors.ts';
import { maskData, maskSecrets } from '../text/secrets.ts';
import type { Tool } from '../types.ts';
import type { ServerConfig } from './config.ts';
import { type Connection, connect } from './connect.ts';
import { adoptTool, type McpServer } from './tool.ts';

const retryMs = 60_000;

export interface Link {
  name: string;
  /** Undefined until the server has listed them. */
  tools?: Tool[];
  isStarting: boolean;
  /** Gets the tools, if that is still to do. It never throws. */
  start(): Promise<void>;
}

/** The link lasts until `closed` aborts. Its troubles go to `report`. */
export function linkTo(
  config: ServerConfig,
  closed: AbortSignal,
  report: (problem: string) => void,
): Link {
  const { name, allow, only, secrets } = config;
  const timeoutMs = config.timeoutSeconds * 1000;
  const tell = (what: string): void => report(`MCP server ${name} ${what}`);

  let current: Promise<Connection> | undefined;
  let failedAt = -Infinity;

  function connection(): Promise<Connection> {
    current ??= connect(config, closed).then(
      (opened) => {
        opened.client.onclose = () => {
          current = undefined;
          tell('stopped. Its next call will start it again.');
        };
        return opened;
      },
      (error: unknown) => {
        current = undefined;
        throw new Error(`did not start: ${messageOf(error)}`);
      },
    );
    return current;
  }

  async function start(): Promise<void> {
    if (link.tools || Date.now() - failedAt < retryMs) return;

    link.isStarting = true;
    try {
      const { listed } = await connection();
      link.tools ??= adoptAll(listed);
    } catch (error) {
      failedAt = Date.now();
      tell(messageOf(error));
    }
    link.isStarting = false;
  }

  function adoptAll(listed: ListedTool[]): Tool[] {
    const server: McpServer = { name, allow, call };
    const names = new Set(listed.map((tool) => tool.name));

    for (const wanted of [...allow, ...(only ?? [])]) {
      if (!names.has(wanted)) tell(`has no tool called ${wanted}.`);
    }

    const chosen = listed.filter((tool) => only?.includes(tool.name) ?? true);
    return chosen.flatMap((tool) => {
      try {
        return { ...adoptTool(server, tool), timeoutMs };
      } catch (error) {
        tell(`cannot offer ${tool.name}: ${messageOf(error)}.`);
        return [];
      }
    });
  }

  // A call is never sent twice: the first may have taken effect.
  async function call(
    tool: string,
    args: unknown,
    signal: AbortSignal,
  ): Promise<CallToolResult> {
    const { client, explain } = await connection().catch((error: Error) => {
      throw new Error(`MCP server ${name} ${error.message}`);
    });
    const request = { name: tool, arguments: args as Record<string, unknown> };

    try {
      // The tool's own time limit comes first, through `signal`.
      const options = { signal, timeout: 2 * timeoutMs };

      return maskData(await client.callTool(request, options), secrets);
    } catch (error) {
      if (signal.aborted) throw error;
      if (error instanceof ProtocolError) {
        throw new Error(maskSecrets(error.message, secrets));
      }

      // Over HTTP, this is the only sign that a server has gone or restarted.
      if (config.url) await client.close();

      throw new Error(
        `MCP server ${name} failed: ${explain(error)} ` +
          'The call may or may not have taken effect.',
      );
    }
  }

  const link: Link = { name, isStarting: false, start };
  return link;
}
