import { setTimeout as sleep } from 'node:timers/promises';
import type { Tool } from '../types.ts';
import { readServers, type ServerConfig } from './config.ts';
import { linkTo } from './link.ts';

/** OpenAI refuses a request with more. */
const mostTools = 128;

export interface Servers {
  /** `own`, then the servers' tools. */
  addTo(own: Tool[], options?: ServerOptions): Promise<Tool[]>;
  /** All that has gone wrong so far, oldest first. */
  problems: ReadonlySet<string>;
  /** Programs need not call this: their servers end when they do. */
  close(): void;
}

export interface ServerOptions {
  /** Hears, once, of each server or tool that is left out. */
  onNotice?: (text: string) => void;
  signal?: AbortSignal;
  /** Takes only the servers whose names match. */
  named?: RegExp;
}

/**
 * Starts the servers in a file, and any others, all at once. None is waited
 * for beyond `patienceMs` from now: a slow one joins in at a later turn.
 */
export function openServers(
  path: string,
  others: ServerConfig[] = [],
  patienceMs = 15_000,
): Servers {
  const closing = new AbortController();

  const problems = new Set<string>();
  // Each is told once, at the next turn, since only a turn has a listener.
  const untold: string[] = [];
  function report(problem: string): void {
    if (!problems.has(problem)) untold.push(problem);
    problems.add(problem);
  }

  const links = [...others, ...readServers(path, report)].map((config) =>
    linkTo(config, closing.signal, report),
  );
  const patienceEnds = Date.now() + patienceMs;

  async function addTo(
    own: Tool[],
    { named, signal, onNotice }: ServerOptions = {},
  ): Promise<Tool[]> {
    const chosen = links.filter(({ name }) => named?.test(name) ?? true);

    const started = new Map(links.map((link) => [link, link.start()]));
    await Promise.race([
      Promise.all(chosen.map((link) => started.get(link))),
      until(patienceEnds, signal),
    ]);

    const tools = new Map(own.map((tool) => [tool.name, tool]));

    for (const link of chosen) {
      const server = `MCP server ${link.name}`;
      if (link.isStarting && !signal?.aborted) {
        report(`${server} is slow to start. Going on without it for now.`);
      }

      for (const tool of link.tools ?? []) {
        if (tools.has(tool.name)) {
          report(
            `${server} repeats the name ${tool.name}, so that is left out.`,
          );
        } else if (tools.size >= mostTools) {
          report(
            `${server} has tools left out, as a model takes ${mostTools}. ` +
              'Choose some with "only" in mcp.json.',
          );
        } else {
          tools.set(tool.name, tool);
        }
      }
    }

    if (onNotice) {
      for (const text of untold.splice(0)) onNotice(text);
    }
    return [...tools.values()];
  }

  return { addTo, problems, close: () => closing.abort() };
}

/** Waits for a time, or for Ctrl-C, without keeping the program alive. */
function until(time: number, signal?: AbortSignal): Promise<unknown> {
  const ms = Math.max(0, time - Date.now());

  return sleep(ms, undefined, { signal, ref: false }).catch(() => undefined);
}
