import { expect, test } from 'vitest';
import { playgroundRoutes } from '../../src/apps/server/playground/routes.ts';

// The rest is in test/browser/. This catches an import that needs Node.
test("the playground's script and styles build for a browser", async () => {
  const app = playgroundRoutes();
  const read = async (path) => (await app.request(path)).text();

  expect(await read('/main.js')).toContain('What the model was sent');
  expect(await read('/style.css')).toContain('color-scheme');
});
