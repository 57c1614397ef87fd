import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeEach, vi } from 'vitest';
import { startPracticeServer } from '../../course/practice/server.ts';
import { aimedAt } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { skipWithoutBrowser } from './skip.ts';

/** The model for a test file. Each test gets it fresh, with an empty home. */
export async function useModel() {
  const server = await startPracticeServer();
  afterAll(() => server.close());

  beforeEach((context) => {
    skipWithoutBrowser(context);
    server.reset();

    const settings = { ...aimedAt(server), AGENT_HOME: tempFolder() };
    for (const entry of Object.entries(settings)) vi.stubEnv(...entry);
  });
  return server;
}

/** A site on a port of its own. A page is HTML, or a request handler. */
export async function startSite() {
  const site = { pages: {}, requests: [], connections: 0, url: '' };

  const server = createServer((request, response) => {
    site.requests.push(request.url);
    const page = site.pages[request.url] ?? 'Nothing here';

    if (typeof page === 'function') page(response, request);
    else response.writeHead(200, { 'content-type': 'text/html' }).end(page);
  });
  server.on('connection', () => site.connections++);
  server.on('upgrade', (request, socket) => {
    site.requests.push(request.url);
    socket.destroy();
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => server.close().closeAllConnections());

  site.url = `http://127.0.0.1:${server.address().port}`;
  return site;
}

export const redirectTo =
  (location, status = 302) =>
  (response) =>
    response.writeHead(status, { location }).end();

/** Uses the first control whose label has this text in it. */
export async function use(page, part, method = 'click', text = '') {
  const { controls } = await page.read();
  const control = controls.find(({ label }) => label.includes(part));

  await page.use(control, { method, element: control.label, text });
}
