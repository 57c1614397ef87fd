// A thread in its first turn has saved nothing, so only its lock shows that it
// exists. A lock does not say whose it is, so this waits for everybody's.

import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { lockPath, withStoreLock } from './lock.ts';
import { isPostgres } from './paths.ts';
import { openDatabase } from './sql.ts';

const threadLock = /^[\da-f]{24}$/;

/** Resolves once each turn that is under way now, in any process, has ended. */
export async function waitForTurns(store: string): Promise<void> {
  if (isPostgres(store)) return waitInPostgres(store);

  const folder = lockPath(store, '');
  const names = existsSync(folder) ? readdirSync(folder) : [];

  for (const name of names.filter((each) => threadLock.test(each))) {
    await withStoreLock({ store, name }, async () => undefined);
  }
}

// A killed process leaves its token behind, but not its advisory lock.
const heldTokens = `SELECT token FROM locks WHERE key::text IN (
  SELECT ((classid::bigint << 32) | objid::bigint)::text FROM pg_locks
  WHERE locktype = 'advisory')`;

async function waitInPostgres(url: string): Promise<void> {
  const sql = await openDatabase(url);
  const held = async (): Promise<string[]> =>
    (await sql.all<{ token: string }>(heldTokens)).map(({ token }) => token);

  const atFirst = new Set(await held());
  while ((await held()).some((token) => atFirst.has(token))) await sleep(50);
}
