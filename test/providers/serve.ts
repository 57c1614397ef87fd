import { afterAll, afterEach, beforeEach, vi } from 'vitest';
import * as z from 'zod';
import { startPracticeServer } from '../../course/practice/server.ts';
import { defineTool } from '../../src/tool.ts';

export const hi = [{ role: 'user', content: 'Hi' }];

export const clock = defineTool({
  name: 'clock',
  description: 'Tells the time.',
  parameters: z.object({}),
  run: () => 'noon',
});

/**
 * A practice server for one test file. It is the practice model, and stands in
 * for each provider that is named.
 */
export async function serve(...providers) {
  const server = await startPracticeServer();

  beforeEach(() => {
    server.reset();
    if (providers.length === 0)
      vi.stubEnv('AGENT_PRACTICE_URL', server.baseURL);

    for (const provider of providers) {
      vi.stubEnv(`${provider.toUpperCase()}_BASE_URL`, server.baseURL);
      vi.stubEnv(`${provider.toUpperCase()}_API_KEY`, `KEY-of-${provider}`);
    }
  });
  afterEach(() => vi.unstubAllEnvs());
  afterAll(() => server.close());

  return server;
}
