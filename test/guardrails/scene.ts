import { afterAll, afterEach, beforeEach, vi } from 'vitest';
import * as z from 'zod';
import { startPracticeServer } from '../../course/practice/server.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { defineTool } from '../../src/tool.ts';

/** A practice server for one test file, with the settings pointed at it. */
export async function serve() {
  const server = await startPracticeServer();

  beforeEach(() => {
    server.reset();
    vi.stubEnv('OPENAI_BASE_URL', server.baseURL);
    vi.stubEnv('OPENAI_API_KEY', 'local');
    vi.stubEnv('AGENT_MODEL', 'test-model');
  });
  afterEach(() => vi.unstubAllEnvs());
  afterAll(() => server.close());

  return server;
}

/** One thread with one tool, and a record of all that happens in it. */
export function scene({ run = () => 'done', needsApproval = false } = {}) {
  const memory = tempMemory();
  const events = [];
  const ran = [];

  const tool = defineTool({
    name: 'act',
    description: 'Acts.',
    parameters: z.object({ text: z.string() }),
    needsApproval,
    run(args, options) {
      ran.push(args);
      return run(args, options);
    },
  });

  return {
    events,
    ran,
    saved: () => memory.getMessages(),
    shown: () =>
      events.filter(({ type }) => type === 'text').map(({ text }) => text),
    options: { tools: [tool], memory, onEvent: (event) => events.push(event) },
  };
}

export const act = (text = 'x') => ({
  calls: [{ name: 'act', args: { text } }],
});

/** A promise that the test settles when it chooses. */
export function later() {
  const handle = {};
  handle.promise = new Promise((resolve) => {
    handle.resolve = resolve;
  });
  return handle;
}

/** A model that says these pieces, and adds these fields to its message. */
export const says =
  (pieces, fields = {}) =>
  async ({ onText }) => {
    for (const piece of pieces) onText?.(piece);

    return {
      message: { role: 'assistant', content: pieces.join(''), ...fields },
      usage: { inputTokens: 0, outputTokens: 0 },
    };
  };
