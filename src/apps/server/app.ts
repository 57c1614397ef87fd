import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { AgentError } from '../../errors.ts';
import type { Engine } from '../../runs/carryOut.ts';
import type { Queue } from '../../runs/queue.ts';
import { Refused } from '../../runs/steer.ts';
import { maskSecrets } from '../../text/secrets.ts';
import { ownSiteOnly, smallBodiesOnly, tokenRequired } from './guards.ts';
import { playgroundRoutes } from './playground/routes.ts';
import { readRoutes } from './readRoutes.ts';
import { runRoutes } from './runRoutes.ts';

export interface Access {
  /** If there is one, every route under /api needs it. */
  token?: string;
  /** The names that the server answers to, beside loopback's. */
  hosts?: string[];
}

/** Every route, behind the guards. */
export function serverApp(
  engine: Engine,
  queue: Queue,
  { token, hosts = [] }: Access = {},
): Hono {
  const app = new Hono();

  app.use(ownSiteOnly(hosts));
  if (token) app.use('/api/*', tokenRequired(token));
  app.use(smallBodiesOnly);

  app.route('/api/runs', runRoutes(engine, queue));
  app.route('/api', readRoutes(engine.workflows));
  app.route('/', playgroundRoutes());

  app.notFound((c) => c.json({ error: 'There is no such route.' }, 404));

  app.onError((fault, c) => {
    const error = maskSecrets(fault.message);

    if (fault instanceof HTTPException) return c.json({ error }, fault.status);
    if (fault instanceof Refused) return c.json({ error }, 409);
    if (fault instanceof AgentError) return c.json({ error }, 500);

    engine.onBug?.(fault);
    return c.json({ error: 'The server met a bug. See its terminal.' }, 500);
  });

  return app;
}
