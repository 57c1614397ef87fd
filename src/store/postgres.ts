import pg from 'pg';
import { AgentError } from '../errors.ts';
import { type Locks, postgresLocks } from './postgresLocks.ts';
import { explain, openPool, patiently, Unreachable } from './postgresPool.ts';
import { checkFormat, ownTables, postgresCatalog } from './postgresTables.ts';
import type { Database, Queries } from './sql.ts';
import { fromColumn, toColumn, type Value } from './sqlValues.ts';

export type Postgres = Database & Pick<Locks, 'withLock'>;

/** One pool of connections, which every caller in this process shares. */
export async function connectPostgres(url: string): Promise<Postgres> {
  const pool = openPool(url, { types: { getTypeParser } });
  const locks = postgresLocks(url, pool);
  const direct = queriesOn(pool);

  // No waiting here: a database that was never there is a mistake to report.
  await pool.query(ownTables).catch(explain);
  await checkFormat(direct);

  // A write that was given up on must not be followed by others, such as one
  // that calls the run a failure. Whoever takes the lock next starts afresh.
  async function attempt<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await patiently(work);
    } catch (error) {
      if (error instanceof Unreachable) locks.doubt();
      throw error;
    }
  }

  function transaction<T>(work: (tx: Queries) => Promise<T>): Promise<T> {
    return attempt(() => transact(pool, locks, work));
  }

  return {
    all: <Row>(text: string, values?: Value[]) =>
      /^\s*SELECT\b/i.test(text)
        ? attempt(() => direct.all<Row>(text, values))
        : transaction((tx) => tx.all<Row>(text, values)),
    run: (text, values) => transaction((tx) => tx.run(text, values)),
    transaction,

    declare: (tables) =>
      transaction(async (tx) => {
        for (const statement of tables.split(';')) {
          await postgresCatalog.declare(tx, statement.trim());
        }
      }),

    catalog: postgresCatalog,
    withLock: locks.withLock,
  };
}

async function transact<T>(
  pool: pg.Pool,
  locks: Locks,
  work: (tx: Queries) => Promise<T>,
): Promise<T> {
  const client = await pool.connect().catch(explain);
  const tx = queriesOn(client);

  try {
    // Writers run side by side, but the result is as if they took turns.
    await tx.run('BEGIN ISOLATION LEVEL SERIALIZABLE');
    await locks.fence(tx);

    const result = await work(tx);
    await commit(tx, locks);

    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(() => undefined);
    throw error;
  } finally {
    client.release();
  }
}

async function commit(tx: Queries, locks: Locks): Promise<void> {
  try {
    await tx.run('COMMIT');
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;

    // It may have been saved, so to try again could save it twice.
    locks.doubt();
    throw new AgentError(
      'The connection to Postgres broke during a save. ' +
        'Check whether it took effect before you try it again.',
    );
  }
}

function queriesOn(client: pg.Pool | pg.PoolClient): Queries {
  const query = (text: string, values: Value[] = []): Promise<pg.QueryResult> =>
    client.query(numbered(text), values.map(toColumn)).catch(explain);

  return {
    async all<Row>(text: string, values?: Value[]): Promise<Row[]> {
      const { rows } = await query(text, values);

      for (const row of rows) {
        for (const name in row) row[name] = fromColumn(row[name]);
      }
      return rows;
    },

    run: async (text, values) => (await query(text, values)).rowCount ?? 0,
  };
}

/** Postgres writes $1 and $2 for `?`. One inside quotes stays as it is. */
function numbered(text: string): string {
  let count = 0;

  return text.replace(/'[^']*'|"[^"]*"|\?/g, (found) =>
    found === '?' ? `$${++count}` : found,
  );
}

// Left to itself, pg gives large numbers as text, and bytes as a Buffer.
function getTypeParser(type: number): (text: string) => unknown {
  const { INT8, NUMERIC, BYTEA } = pg.types.builtins;
  const parse = pg.types.getTypeParser(type);

  if (type === INT8 || type === NUMERIC) return Number;
  return type === BYTEA ? (text) => new Uint8Array(parse(text)) : parse;
}
