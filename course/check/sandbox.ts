import { mkdtempSync } from 'node:fs';
import https from 'node:https';
import { join } from 'node:path';
import type { PracticeServer } from '../practice/server.ts';
import type { Check } from './check.ts';

/** Runs one check with its own data folder, settings and server script. */
export async function runInSandbox(
  check: Check,
  server: PracticeServer,
  scratch: string,
): Promise<void> {
  const home = mkdtempSync(join(scratch, 'home-'));
  const before = { ...process.env };

  server.reset();
  Object.assign(process.env, practiceSettings(server), { AGENT_HOME: home });

  try {
    await check.run({ server, home });
  } finally {
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, before);
  }
}

/** Even a client that the learner made themselves reaches this server. */
export function practiceSettings(server: PracticeServer): NodeJS.ProcessEnv {
  return {
    AGENT_MODEL: 'practice',
    AGENT_PRACTICE_URL: server.baseURL,
    AGENT_WEATHER_URL: server.url,
    OPENAI_BASE_URL: server.baseURL,
    OPENAI_API_KEY: 'sk-key-for-checks',
  };
}

/** A key and an address typed into the code must not run up a bill. */
export function keepRequestsLocal(): void {
  const realFetch = globalThis.fetch;

  globalThis.fetch = async (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    if (url.hostname === '127.0.0.1') return realFetch(input, init);

    throw offLimits(url.host);
  };

  // The model's own requests go through node:https, not fetch.
  Object.assign(https.globalAgent, {
    createConnection({ host }: { host: string }): never {
      throw offLimits(host);
    },
  });
}

function offLimits(host: string): Error {
  return new Error(`Checks stay on this machine, so ${host} is off limits.`);
}
