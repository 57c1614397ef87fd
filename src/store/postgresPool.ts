// Connections to Postgres, and what to do when one fails.

import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { AgentError, codeOf, messageOf } from '../errors.ts';

/** How long a query waits for a database that is restarting. */
const longestWaitMs = 60_000;

// A schema of our own keeps `forget` and `copy` away from other programs'
// tables. The rest frees what a machine held when it froze or lost power.
const sessionSettings = `
  SET search_path = agentlings, public;
  SET idle_in_transaction_session_timeout = '60s';
  SET tcp_keepalives_idle = 10;
  SET tcp_keepalives_interval = 5;
  SET tcp_keepalives_count = 4`;

/** The database could not be reached, or the connection broke. */
export class Unreachable extends AgentError {}

export function openPool(url: string, options: pg.PoolConfig = {}): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: 20_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    allowExitOnIdle: true,
    onConnect: (client) => client.query(sessionSettings),
    ...options,
  });

  // Unheard, these would end the process. The next query reports the fault.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));

  return pool;
}

/** Trouble with the server is the person's to fix. Bad SQL stays a bug. */
export function explain(error: unknown): never {
  const code = codeOf(error) ?? '';
  const reason = messageOf(error) || code;

  if (!(error instanceof pg.DatabaseError) || /^(08|57P|25P03)/.test(code)) {
    throw new Unreachable(
      `Cannot reach Postgres (${reason}). ` +
        'Check that it is running, and that the URL is right.',
    );
  }
  if (/^(28|3D|53|54|42501|25006)/.test(code)) {
    throw new AgentError(
      `Postgres refused: ${reason}. Check the URL, and the server's settings.`,
    );
  }
  throw error;
}

/** Two transactions got in each other's way, and this one was undone. */
function isConflict(error: unknown): boolean {
  return /^40(001|P01)$/.test(codeOf(error) ?? '');
}

/** Repeats `work` after a conflict, and while the database is away. */
export async function patiently<T>(work: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + longestWaitMs;

  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      const mayPass = isConflict(error) || error instanceof Unreachable;
      if (!mayPass || Date.now() > deadline) throw error;
    }
    await sleep(Math.random() * Math.min(2 ** tries, 500));
  }
}
