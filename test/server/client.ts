import { createParser } from 'eventsource-parser';
import { onTestFinished } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { startServer } from '../../src/apps/server/server.ts';
import { runLLM } from '../../src/llm.ts';
import { isOver } from '../../src/runs/run.ts';
import { setUp } from '../support/server.ts';

/** The bare loop with these tools, as an engine. */
export function engineWith(tools = [], more = {}) {
  return {
    respond: (turn) =>
      runAgent({
        ...turn,
        tools: turn.addTools(tools),
        llm: turn.wrapModel(runLLM),
      }),
    modelFor: (run) => run.wrapModel(runLLM),
    ...more,
  };
}

/** A server in this process, the practice model behind it, and a client. */
export async function serve(engine = engineWith(), options = {}) {
  const { server: model, home } = await setUp();
  const server = await startServer(engine, options);
  onTestFinished(() => server.close());

  return { model, home, url: server.url, ...clientOf(server.url) };
}

export function clientOf(url) {
  async function send(path, init) {
    const response = await fetch(`${url}/api${path}`, init);
    return { status: response.status, body: await response.json() };
  }

  const get = async (path) => (await send(path)).body;
  const post = (path, body) =>
    send(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });

  /** Reads events up to the first that `isLast`, then hangs up. */
  async function events(id, { after = 0, isLast = () => false } = {}) {
    const response = await fetch(`${url}/api/runs/${id}/events`, {
      headers: { 'last-event-id': String(after) },
    });

    const seen = [];
    const parser = createParser({
      onEvent: ({ data }) => seen.push(JSON.parse(data)),
    });

    const text = response.body?.pipeThrough(new TextDecoderStream()) ?? [];
    for await (const chunk of text) {
      parser.feed(chunk);

      const last = seen.findIndex(isLast);
      if (last !== -1) return seen.slice(0, last + 1);
    }
    return seen;
  }

  /** The `status` event at which the run next pauses or ends. */
  async function settled(id, after = 0) {
    const isLast = ({ type, status }) =>
      type === 'status' && (status === 'paused' || isOver(status));

    return (await events(id, { after, isLast })).at(-1);
  }

  return {
    send,
    get,
    post,
    events,
    settled,
    start: async (body) => (await post('/runs', body)).body.id,

    /** Posts to one of a run's routes, and waits for what comes of it. */
    async steer(id, verb, body) {
      const before = await get(`/runs/${id}`);
      const reply = await post(`/runs/${id}/${verb}`, body);
      if (reply.status !== 202) throw new Error(reply.body.error);

      return settled(id, before.events);
    },

    said: async (thread = 'web') =>
      (await get(`/threads/${thread}`)).messages.map(({ content }) => content),
  };
}

/** A step of the model's script that waits to be let go. */
export function held(reply) {
  let release = () => {};
  let arrive = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const arrived = new Promise((resolve) => {
    arrive = resolve;
  });

  function step() {
    arrive();
    return released.then(() => reply);
  }
  return { step, arrived, release };
}
