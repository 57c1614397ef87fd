import { setImmediate as tick } from 'node:timers/promises';
import { openSql } from '#agent/store/sql.ts';
import { replace } from './replace.ts';

/**
 * Lets a read overtake a write that nobody awaited, as it can on a server.
 * Gives a function that undoes this.
 */
export async function slowWrites(): Promise<() => void> {
  const sql = await openSql();
  const { run } = sql;

  return replace(sql, {
    async run(...args: Parameters<typeof run>): Promise<number> {
      await tick();
      return run(...args);
    },
  });
}
