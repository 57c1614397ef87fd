// Each test gets an empty database of its own, which `newHome` then uses.

import { randomBytes } from 'node:crypto';
import { beforeEach } from 'vitest';
import { admin } from './database.ts';

// Among the tests that are run again here, these handle the files themselves,
// or start afresh half-way.
const needsFiles = [
  'db.json',
  'a damaged database',
  'removes their traces',
  'the top 3',
  'a workflow reports its steps',
  'stores no key',
];

beforeEach(async ({ skip, task }) => {
  const isLocal = needsFiles.some((words) => task.name.includes(words));
  skip(isLocal, 'This test is about local files.');

  const server = process.env.TEST_POSTGRES_URL;
  const advice = 'No Postgres. Start one with: eval "$(.ci/postgres start)"';

  skip(!server && !process.env.CI, advice);
  if (!server) throw new Error(advice);

  const name = `test_${randomBytes(6).toString('hex')}`;
  await admin(`CREATE DATABASE ${name}`);
  process.env.TEST_DB = new URL(`/${name}`, server).href;
  process.env.AGENT_DB = process.env.TEST_DB;

  return () => admin(`DROP DATABASE ${name} WITH (FORCE)`);
});
