// Times a whole turn on a long stored thread: node turn.ts AGENT SIZE

import { counts } from '../agents/task.ts';
import { answerWords, messageFor } from '../mock/plan.ts';
import { history, type Said, timeTurns } from './history.ts';

/** An agent with one stored thread. */
export interface StoredAgent {
  save(messages: Said[]): Promise<void>;
  ask(message: string): Promise<string>;
  countStored(): Promise<number>;
}

const [file, size] = process.argv.slice(2);
const { agent }: { agent: StoredAgent } = await import(`./${file}.ts`);

for (const messages of history(Number(size))) await agent.save(messages);

const plan = { steps: 2, words: 5 };
const turns = 15;

const time = await timeTurns(turns, async () => {
  const answer = await agent.ask(messageFor(plan));

  if (answer !== answerWords(plan.words).join('')) {
    throw new Error('The answer is wrong.');
  }
});

if (counts.toolRuns !== 2 * turns) throw new Error('A tool call is missing.');

// Mastra keeps a turn's calls, results and answer in one message.
if ((await agent.countStored()) < Number(size) + 2 * turns * 2) {
  throw new Error('A turn was not stored.');
}

console.log(time);
