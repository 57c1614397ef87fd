// How often is an old fact in the request, when the user asks about it?
//
//   AGENT_EMBEDDING_MODEL=llamacpp/minilm node bench/recall/hitRate.ts
//
// Only the embedding model is called. No chat model is, so this measures what
// a chat model would be shown, and not what it would make of it.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mainThread as thread } from '../../src/config.ts';
import { withRecall } from '../../src/context/recall.ts';
import { withWindow } from '../../src/context/window.ts';
import { openMemory } from '../../src/memory.ts';
import type { LLM, Message } from '../../src/types.ts';
import { exchanges, facts, subjects } from './facts.ts';

const home = mkdtempSync(join(tmpdir(), 'agentlings-hit-rate-'));
process.env.AGENT_HOME = home;
process.env.AGENT_DB = 'agent.sqlite';

function turn(user: string, assistant: string): Message[] {
  return [
    { role: 'user', content: user },
    { role: 'assistant', content: assistant },
  ];
}

// Each fact follows 12 turns of other talk, on subjects that lie elsewhere.
const history = facts.flatMap(([said], n) => [
  ...exchanges.flatMap(([user, assistant], k) => {
    const subject = subjects[(n + 3 * k + 5) % subjects.length] ?? '';

    return turn(user.replace('X', subject), assistant.replace('X', subject));
  }),
  ...turn(said, 'Noted.'),
]);

const memory = openMemory(thread);
await memory.addMessages(history);

/** Replies with all that it was sent. */
const echo: LLM = async ({ messages }) => ({
  message: { role: 'assistant', content: JSON.stringify(messages) },
  usage: { inputTokens: 0, outputTokens: 0 },
});

async function report(name: string, llm: LLM): Promise<void> {
  const recent = await memory.getMessages();
  let hits = 0;

  for (const [said, asked] of facts) {
    const messages: Message[] = [...recent, { role: 'user', content: asked }];
    const { message } = await withWindow(llm)({ messages });

    if (message.content?.includes(said)) hits++;
  }
  console.log(`${name}: ${hits} of ${facts.length}`);
}

function onNotice(text: string): never {
  throw new Error(text);
}

console.log(`${history.length} messages`);
await report('window alone', echo);

for (const top of [1, 3, 10]) {
  const options = {
    thread,
    top,
    onNotice,
    catchUpMs: Number.POSITIVE_INFINITY,
  };

  await report(`window and recall, top ${top}`, withRecall(echo, options));
}

rmSync(home, { recursive: true, force: true });
