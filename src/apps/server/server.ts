import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { AgentError, messageOf } from '../../errors.ts';
import type { Engine } from '../../runs/carryOut.ts';
import { deleteOldRuns } from '../../runs/changeRun.ts';
import { localQueue, type Queue } from '../../runs/queue.ts';
import { watchPaused } from '../../runs/watchPaused.ts';
import { type Access, serverApp } from './app.ts';
import { loopback } from './guards.ts';

const tidyEveryMs = 3_600_000;
const shortestToken = 20;

export interface ServerOptions extends Access {
  /** The address to listen on. */
  host?: string;
  /** 0 takes any that is free. */
  port?: number;
  /** Without it, runs are carried out in this process alone. */
  queue?(engine: Engine): Promise<Queue>;
}

export interface Server {
  url: string;
  /** Hangs up on every client, and waits for the runs that are under way. */
  close(): Promise<void>;
}

export async function startServer(
  engine: Engine,
  options: ServerOptions = {},
): Promise<Server> {
  const { host = '127.0.0.1', port = 0, token } = options;
  const { queue: openQueue = localQueue } = options;
  const hosts = [...addressesOf(host), ...(options.hosts ?? [])];
  checkAccess({ hosts, token });

  // The port comes first: a server that cannot have it must start no runs.
  const server = createServer();
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new AgentError(`${messageOf(error)}. Check --port and --host.`);
  });

  const opening = deleteOldRuns().then(() => openQueue(engine));
  const listener = opening.then((queue) =>
    getRequestListener(serverApp(engine, queue, { hosts, token }).fetch),
  );
  server.on('request', (request, reply) => {
    listener.then(
      (handle) => handle(request, reply),
      () => reply.destroy(),
    );
  });

  await listener.catch((error: unknown) => {
    server.close();
    throw error;
  });

  const queue = await opening;
  const closing = new AbortController();
  const watching = watchPaused(queue, closing.signal);

  const tidy = (): unknown => deleteOldRuns().catch((it) => engine.onBug?.(it));
  const timer = setInterval(tidy, tidyEveryMs);

  return {
    url: `http://${hosts[0]}:${(server.address() as AddressInfo).port}`,

    async close() {
      clearInterval(timer);
      closing.abort();
      server.close().closeAllConnections();

      await watching;
      await queue.close();
    },
  };
}

/** Whoever can reach the server can approve its tools and read its threads. */
function checkAccess({ hosts = [], token }: Access): void {
  const isWide = hosts.some((name) => !loopback.includes(name));

  if (isWide && !token) {
    throw new AgentError(
      'Other machines could reach this server, so it needs a token. Set ' +
        `AGENT_SERVER_TOKEN to ${shortestToken} or more random characters.`,
    );
  }
  if (token && (token.length < shortestToken || /[^!-~]/.test(token))) {
    throw new AgentError(
      `AGENT_SERVER_TOKEN needs ${shortestToken} or more ASCII characters, ` +
        'and no spaces.',
    );
  }
}

/** The addresses that listening on `host` opens, as a URL writes them. */
function addressesOf(host: string): string[] {
  const isEverywhere = ['0.0.0.0', '::'].includes(host);
  const cards = isEverywhere ? Object.values(networkInterfaces()).flat() : [];

  return [host, ...cards.flatMap((card) => card?.address ?? [])].map(
    (address) => (isIPv6(address) ? `[${address}]` : address),
  );
}
