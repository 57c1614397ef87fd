// Who may talk to the server. Any web page can make the browser that shows it
// call this machine, so listening on loopback is not enough.

import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { refuse, sendJson } from './requests.ts';

export const loopback = ['localhost', '127.0.0.1', '[::1]'];
const bodyBytes = 1024 * 1024;

/** Turns away a request that names another host, or comes from another site. */
export function ownSiteOnly(hosts: string[]): MiddlewareHandler {
  const names = new Set([...loopback, ...hosts].map((it) => it.toLowerCase()));

  return (c, next) => {
    // A site can point its own name at 127.0.0.1. That name is then the Host.
    const host = c.req.header('host')?.toLowerCase() ?? '';
    if (!names.has(host.replace(/:\d+$/, ''))) {
      refuse(403, 'That Host is not this server. See --allow-host.');
    }

    const origin = c.req.header('origin');
    if (origin !== undefined && origin.replace(/^https?:\/\//, '') !== host) {
      refuse(403, 'Pages from another Origin may not call this server.');
    }

    // A form cannot send JSON, so this stops one that came with no Origin.
    const type = c.req.header('content-type');
    if (type !== undefined && !/^application\/json\s*(;|$)/i.test(type)) {
      refuse(415, sendJson);
    }
    return next();
  };
}

export function tokenRequired(token: string): MiddlewareHandler {
  // Digests are all of one length, so the time taken gives nothing away.
  const digest = (text: string): Buffer =>
    createHash('sha256').update(text).digest();
  const expected = digest(token);

  return (c, next) => {
    const given = /^Bearer +(.+)$/i.exec(c.req.header('authorization') ?? '');

    if (!timingSafeEqual(digest(given?.[1] ?? ''), expected)) {
      c.header('WWW-Authenticate', 'Bearer');
      refuse(401, 'Send AGENT_SERVER_TOKEN as Authorization: Bearer TOKEN.');
    }
    return next();
  };
}

const tooLarge = (): never =>
  refuse(413, `A body may have at most ${bodyBytes} bytes.`);
const countAsItComes = bodyLimit({ maxSize: bodyBytes, onError: tooLarge });

export const smallBodiesOnly: MiddlewareHandler = (c, next) => {
  if (Number(c.req.header('content-length')) > bodyBytes) tooLarge();

  // Only a body that is sent in chunks does not give its length first.
  return c.req.header('transfer-encoding') ? countAsItComes(c, next) : next();
};
