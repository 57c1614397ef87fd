import { onTestFinished, vi } from 'vitest';
import { startPracticeServer } from '../../course/practice/server.ts';
import { aimedAt } from './cli.ts';
import { tempFolder } from './files.ts';

/**
 * A practice server and an empty data folder for one test. The code in this
 * process is aimed at both, and `options` aims a command at them.
 */
export async function setUp() {
  const server = await startPracticeServer();
  const home = tempFolder();
  const env = aimedAt(server);

  for (const [name, value] of Object.entries({ ...env, AGENT_HOME: home })) {
    vi.stubEnv(name, value);
  }
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await server.close();
  });

  return { server, home, options: { home, env } };
}
