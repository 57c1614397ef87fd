// The servers in mcp.json. Without that file, no MCP code is even loaded.

import { existsSync } from 'node:fs';
import { inHome } from '../config.ts';
import type { Tool } from '../types.ts';
import type { ServerOptions, Servers } from './servers.ts';

const opened = new Map<string, Promise<Servers>>();

/** These tools, then those of the user's servers. Call it for each turn. */
export async function withMcpTools(
  own: Tool[],
  options: ServerOptions = {},
): Promise<Tool[]> {
  const servers = await userServers();

  return servers?.addTo(own, options) ?? own;
}

/**
 * For work that nobody is there to approve: the tools that the user allows, of
 * the servers whose names match. Empty if there are none.
 */
export async function allowedMcpTools(
  named: RegExp,
  options: ServerOptions = {},
): Promise<Tool[]> {
  const tools = await withMcpTools([], { ...options, named });

  return tools.filter((tool) => !tool.needsApproval);
}

/** What has gone wrong with the file or its servers, oldest first. */
export async function mcpProblems(): Promise<string[]> {
  const servers = await userServers();

  return [...(servers?.problems ?? [])];
}

function userServers(): Promise<Servers> | undefined {
  const path = inHome('mcp.json');
  if (!existsSync(path)) return undefined;

  return opened.getOrInsertComputed(path, () =>
    import('./servers.ts').then(({ openServers }) => openServers(path)),
  );
}
