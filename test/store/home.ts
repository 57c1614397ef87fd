import { mkdtempSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { Message } from '../../src/types.ts';

/** `npm run test:postgres` runs some of these files again, on Postgres. */
export const onPostgres = Boolean(process.env.TEST_ON_POSTGRES);

export const stores = onPostgres ? ['postgres'] : ['db.json', 'agent.sqlite'];

export const ada = { user: 'ada', name: 'main' };
export const bob = { user: 'bob', name: 'main' };

/** Points the settings at an empty folder, for the rest of the test. */
export function newHome(db = 'db.json') {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'agentlings-store-')));
  vi.stubEnv('AGENT_HOME', home);
  vi.stubEnv('AGENT_DB', onPostgres ? process.env.TEST_DB : db);

  onTestFinished(async () => {
    vi.unstubAllEnvs();
    // Windows will not delete a database while this process has it open.
    await rm(home, { recursive: true }).catch(() => undefined);
  });
  return home;
}

export function turn(text: string): Message[] {
  return [
    { role: 'user', content: text },
    { role: 'assistant', content: `Re: ${text}` },
  ];
}

export function contents(messages: Message[]) {
  return messages.map((message) => message.content);
}

/** The files under a folder that have `text` anywhere in their bytes. */
export function filesHolding(home: string, text: string) {
  return readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith('-shm'))
    .filter(({ parentPath, name }) =>
      readFileSync(join(parentPath, name)).includes(text),
    )
    .map(({ name }) => name);
}
