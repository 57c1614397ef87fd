// The stdio transport. The SDK's own leaves its child in our process group,
// where a Ctrl-C meant for one turn would kill it, and stops only the child,
// which is often just `npx`.

import { type ChildProcess, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  ReadBuffer,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { spawn } from 'cross-spawn';
import type { ServerConfig } from './config.ts';

const isWindows = process.platform === 'win32';
const mostBytes = 50_000_000;

/** A server that is a program. `onLog` is handed what it prints on stderr. */
export function childTransport(
  { command = '', args, env, cwd }: ServerConfig,
  onLog: (text: string) => void,
): Transport {
  const buffer = new ReadBuffer({ maxBufferSize: mostBytes });
  let child: ChildProcess | undefined;
  let stop: (() => void) | undefined;

  async function start(): Promise<void> {
    child = spawn(command, args, {
      cwd,
      // PATH, HOME and the like. Our keys are not the server's business.
      env: { ...getDefaultEnvironment(), ...env },
      detached: !isWindows,
      windowsHide: true,
    });
    if (child.pid) stop = (isWindows ? tieTree : tieGroup)(child.pid);

    child.stdout?.on('data', receive);
    child.stderr?.setEncoding('utf8').on('data', onLog);
    // A broken pipe means that it has ended, which 'close' reports.
    child.stdin?.on('error', () => undefined);
    child.on('exit', close);
    child.on('close', () => transport.onclose?.());

    await once(child, 'spawn');
  }

  function receive(bytes: Buffer): void {
    try {
      buffer.append(bytes);
    } catch {
      onLog(`Its reply was over ${mostBytes / 1e6} MB.`);
      void close();
    }

    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;

        transport.onmessage?.(message);
      } catch {
        // Some servers print their log among the messages.
      }
    }
  }

  async function close(): Promise<void> {
    child?.stdin?.end();
    stop?.();
    stop = undefined;
  }

  const transport: Transport = {
    start,
    close,
    send: async (message) =>
      void child?.stdin?.write(serializeMessage(message)),
  };
  return transport;
}

/**
 * Ends a process group when told to, or when we end. No handler of ours runs
 * after `kill -9`, so a shell waits for our end of its pipe to close.
 */
function tieGroup(pid: number): () => void {
  // The server's input has closed by then, and MCP lets it end by itself first.
  const script =
    'read _; for signal in TERM KILL; do ' +
    `kill -0 -${pid} && sleep 1 && kill -$signal -${pid}; done`;

  const { stdin } = spawn('/bin/sh', ['-c', script], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return () => stdin?.destroy();
}

/** The same for Windows, which has no process groups. */
function tieTree(pid: number): () => void {
  function stop(): void {
    process.off('exit', stop);
    spawnSync('taskkill', ['/pid', `${pid}`, '/t', '/f']);
  }
  process.on('exit', stop);

  return stop;
}
