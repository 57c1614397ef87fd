import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished, vi } from 'vitest';

/** For one test, the model is a server that does whatever `respond` does. */
export async function serveBy(respond, seconds = '') {
  const server = createServer((request, response) =>
    respond(response, request),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  vi.stubEnv('OPENAI_BASE_URL', `http://127.0.0.1:${server.address().port}`);
  vi.stubEnv('AGENT_TIMEOUT', seconds);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });

  return server;
}
