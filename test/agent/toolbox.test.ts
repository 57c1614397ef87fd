import { expect, test, vi } from 'vitest';
import { toolsFor } from '../../src/toolbox.ts';
import { setUp } from '../support/server.ts';

test('only the owner gets the browser', async () => {
  const { server } = await setUp();
  vi.stubEnv('AGENT_BROWSER_SITES', new URL(server.url).host);
  const namesFor = async (user) =>
    (await toolsFor({ user })).map(({ name }) => name).join();

  expect(await namesFor('me')).toContain('browser_');
  expect(await namesFor('guest')).toContain('write_note');
  expect(await namesFor('guest')).not.toContain('browser_');
});
