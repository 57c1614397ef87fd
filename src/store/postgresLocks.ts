// Locks that hold across machines.
//
// An advisory lock is freed when its connection ends, so a killed process
// leaves none behind. But a database restart also ends the connection, and the
// holder lives on, unaware. So each holder also leaves a token in `locks`, and
// every write checks that the token is still there. Once another process has
// taken the lock, the old holder can save nothing more.

import { AsyncLocalStorage } from 'node:async_hooks';
import { createHash, randomUUID } from 'node:crypto';
import type pg from 'pg';
import { AgentError } from '../errors.ts';
import type { Wait } from './lock.ts';
import { explain, openPool, patiently } from './postgresPool.ts';
import type { Queries } from './sql.ts';

interface Hold {
  token: string;
  state: 'held' | 'in doubt' | 'released';
}

export interface Locks {
  withLock<T>(name: string, work: () => Promise<T>, wait: Wait): Promise<T>;
  /** Throws unless the caller still has its locks. None moves until `tx` ends. */
  fence(tx: Queries): Promise<void>;
  /** The caller cannot tell what it has saved, so it must save no more. */
  doubt(): void;
}

export function postgresLocks(url: string, pool: pg.Pool): Locks {
  // One connection holds every lock and never waits for one, so any number of
  // runs can hold locks and still leave the pool free for their queries.
  const session = openPool(url, { max: 1, idleTimeoutMillis: 0 });

  // Postgres lets a connection take a lock twice, so keep track here too.
  const taken = new Set<string>();
  const holds = new AsyncLocalStorage<Hold[]>();

  // A timer that was set under a lock can fire after it is released.
  const ownHolds = (): Hold[] =>
    holds.getStore()?.filter(({ state }) => state !== 'released') ?? [];

  async function withLock<T>(
    name: string,
    work: () => Promise<T>,
    wait: Wait,
  ): Promise<T> {
    const key = `${createHash('sha256').update(name).digest().readBigInt64BE()}`;
    const hold: Hold = { token: randomUUID(), state: 'held' };

    while (taken.has(key)) await wait(10);
    taken.add(key);

    try {
      while (!(await tryLock(key))) await wait(50);
      await leaveToken(key, hold);

      return await holds.run([...ownHolds(), hold], work);
    } finally {
      hold.state = 'released';
      await unlock(key, hold);
      taken.delete(key);
    }
  }

  async function tryLock(key: string): Promise<boolean> {
    const { rows } = await patiently(() =>
      session
        .query('SELECT pg_try_advisory_lock($1) AS won', [key])
        .catch(explain),
    );
    return rows[0].won;
  }

  // This waits for any write that the last holder has under way.
  async function leaveToken(key: string, { token }: Hold): Promise<void> {
    const text = `INSERT INTO locks VALUES ($1, $2)
      ON CONFLICT (key) DO UPDATE SET token = excluded.token`;

    await patiently(() => pool.query(text, [key, token]).catch(explain));
  }

  // If these fail, the lock has gone with its connection, and a token that is
  // left over is in nobody's way.
  async function unlock(key: string, { token }: Hold): Promise<void> {
    await Promise.allSettled([
      pool.query('DELETE FROM locks WHERE token = $1', [token]),
      session.query('SELECT pg_advisory_unlock($1)', [key]),
    ]);
  }

  async function fence(tx: Queries): Promise<void> {
    for (const { token, state } of ownHolds()) {
      const text = 'SELECT 1 FROM locks WHERE token = ? FOR SHARE';
      if (state === 'held' && (await tx.all(text, [token])).length) continue;

      throw new AgentError(
        'This run lost its lock when its connection to Postgres broke, so it ' +
          'has stopped. What it saved is safe, and it can be resumed.',
      );
    }
  }

  function doubt(): void {
    for (const hold of ownHolds()) hold.state = 'in doubt';
  }

  return { withLock, fence, doubt };
}
