import { Hono } from 'hono';
import { mainThread } from '../../config.ts';
import { openStore } from '../../store/store.ts';
import { maskData } from '../../text/secrets.ts';
import { listRuns, readTrace } from '../../tracing/spanTable.ts';
import { graphOf } from '../../workflow/graph.ts';
import { jsonSchemaOf } from '../../workflow/values.ts';
import type { Workflow } from '../../workflow/workflow.ts';
import { readCount, refuse } from './requests.ts';

const messagesAtOnce = 200;
const tracesListed = 100;

/** Threads, workflows and traces. None of these changes anything. */
export function readRoutes(workflows: Workflow[] = []): Hono {
  const app = new Hono();
  const { user } = mainThread;

  app.get('/threads', async (c) => {
    const sizes = await (await openStore()).listThreads(user);

    return c.json([...sizes].map(([name, size]) => ({ name, size })));
  });

  app.get('/threads/:name', async (c) => {
    const thread = { user, name: c.req.param('name') };
    const store = await openStore();
    const size = await store.countMessages(thread);

    const before = readCount('before', c.req.query('before') ?? String(size));
    const end = Math.min(before, size);
    const start = Math.max(0, end - messagesAtOnce);

    // A message may have been saved before its key was among the settings.
    const messages = maskData(await store.readMessages(thread, start, end));
    return c.json({ name: thread.name, size, start, messages });
  });

  app.get('/workflows', (c) => c.json(workflows.map(described)));

  app.get('/traces', async (c) => c.json(await listRuns(tracesListed)));

  app.get('/traces/:id', async (c) => {
    const spans = await readTrace(c.req.param('id'));
    if (spans.length === 0) refuse(404, 'There is no trace with that id.');

    return c.json(spans);
  });

  return app;
}

function described(flow: Workflow): object {
  const { name, description } = flow;
  const input = jsonSchemaOf(flow.input);

  return { name, description, input, graph: graphOf(flow) };
}
