import { afterAll, vi } from 'vitest';
import { startPracticeServer } from '../../course/practice/server.ts';
import { runAgent } from '../../src/agent.ts';
import { withLongTermMemory } from '../../src/context/longTerm.ts';
import { workingMemoryTool } from '../../src/context/workingMemory.ts';
import { runLLM } from '../../src/llm.ts';
import { openMemory } from '../../src/memory.ts';
import { getTime } from '../../src/tools/time.ts';
import type { Message, Thread } from '../../src/types.ts';
import { ada, newHome } from '../store/home.ts';

export const server = await startPracticeServer();
afterAll(() => server.close());

/** An empty home and the practice model, for the rest of the test. */
export function setScene(db = 'db.json') {
  const home = newHome(db);

  server.reset();
  vi.stubEnv('AGENT_MODEL', 'practice');
  vi.stubEnv('AGENT_PRACTICE_URL', server.baseURL);

  return home;
}

/** One turn with every kind of memory, composed as the assistant does it. */
export async function say(userMessage?: string, options = {} as SayOptions) {
  const { thread = ada, signal, ...rest } = options;
  const notices: string[] = [];
  let shown = '';

  const result = await runAgent({
    userMessage,
    signal,
    system: 'Be brief.',
    memory: openMemory(thread),
    tools: [getTime, workingMemoryTool(thread.user)],
    llm: withLongTermMemory(runLLM, {
      thread,
      catchUpMs: Number.POSITIVE_INFINITY,
      onNotice: (text) => notices.push(text),
      ...rest,
    }),
    onEvent(event) {
      if (event.type === 'text') shown += event.text;
    },
  });

  const text = result.status === 'done' ? result.text : result.status;
  const sent = server.requests.at(-1)?.body.messages ?? [];

  return { text, notices, shown, sent, system: String(sent[0]?.content) };
}

type SayOptions = Partial<Parameters<typeof withLongTermMemory>[1]> & {
  signal?: AbortSignal;
};

/** Stores a turn for each text, with no model call. */
export function store(texts: string[], thread: Thread = ada) {
  return openMemory(thread).addMessages(
    texts.flatMap((content): Message[] => [
      { role: 'user', content },
      { role: 'assistant', content: 'Noted.' },
    ]),
  );
}

export function chatter(count: number, from = 0) {
  return Array.from({ length: count }, (_, n) => `Filler line ${from + n}.`);
}

/** The text of each request for a summary. */
export function summaryRequests() {
  return server.requests
    .filter(({ body }) => !body.tools)
    .map(({ body }) => String(body.messages.at(-1)?.content));
}

/** The texts of each request for embeddings. */
export function embedRequests() {
  return server.others
    .filter(({ path }) => path.endsWith('/embeddings'))
    .map(({ body }) => (body as { input: string[] }).input);
}
