import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import pg from 'pg';

/** Runs one statement on a connection of its own. Gives the rows. */
export async function admin(text, url = process.env.TEST_POSTGRES_URL) {
  const client = new pg.Client(url);
  await client.connect();

  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

export function restartPostgres() {
  return promisify(exec)(process.env.TEST_POSTGRES_RESTART);
}

/** The same database, reached as another process would: by its own pool. */
export function asAnotherProcess(name = 'other') {
  return `${process.env.TEST_DB}?application_name=${name}`;
}
