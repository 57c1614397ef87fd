import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import { AgentError, messageOf } from '../errors.ts';
import { oneLine } from '../text/plain.ts';
import { findBrowser, howToGetBrowser } from './installed.ts';

/**
 * Starts a browser with an empty profile, which can reach `sites` and no other.
 *
 * Playwright's `route` is not shown redirects or WebSockets, so the limit is
 * set lower down. The browser is told to send everything through a proxy except
 * for these sites, and the proxy is a dead end.
 */
export async function launch(sites: string[]): Promise<BrowserContext> {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new AgentError(`No browser was found. ${howToGetBrowser}`);
  }

  const { chromium } = await import('playwright-core');

  const deadEnd = createServer((socket) => socket.destroy()).unref();
  await once(deadEnd.listen(0, '127.0.0.1'), 'listening');
  const server = `127.0.0.1:${(deadEnd.address() as AddressInfo).port}`;

  // At our exit the browser is killed, with no time to remove its own files.
  const scratch = mkdtempSync(join(tmpdir(), 'agent-'));

  function tidy(): void {
    process.off('exit', tidy);
    deadEnd.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  const browser = await chromium
    .launch({
      executablePath,
      env: { ...process.env, TMPDIR: scratch },
      proxy: { server },
      // These two speak UDP, which would go round a proxy.
      args: [
        '--disable-quic',
        '--webrtc-ip-handling-policy=disable_non_proxied_udp',
      ],
      // Chromium cannot use its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      // Signals are the app's business. However this process ends, the browser
      // sees its pipe close, and ends too.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
    .catch((error: unknown) => {
      tidy();
      throw new AgentError(
        `${executablePath} did not start: ${oneLine(messageOf(error))}\n` +
          howToGetBrowser,
      );
    });
  browser.on('disconnected', tidy);
  process.on('exit', tidy);

  return browser.newContext({
    // Without the first rule, everything on this machine would be let through.
    proxy: { server, bypass: ['<-loopback>', ...sites].join(',') },
    acceptDownloads: false,
  });
}
