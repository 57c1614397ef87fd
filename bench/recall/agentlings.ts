import { runAgent } from '../../src/agent.ts';
import { mainThread as thread } from '../../src/config.ts';
import { withRecall } from '../../src/context/recall.ts';
import { withWindow } from '../../src/context/window.ts';
import { runLLM } from '../../src/llm.ts';
import { openMemory } from '../../src/memory.ts';
import { type Contestant, messageAt, questionAbout } from './history.ts';

async function ask(userMessage: string, catchUpMs?: number): Promise<string> {
  const onNotice = (text: string): never => {
    throw new Error(text);
  };
  const llm = withWindow(withRecall(runLLM, { thread, catchUpMs, onNotice }));

  const system = 'Be brief.';
  const result = await runAgent({ userMessage, system, tools: [], llm });

  if (result.status !== 'done') throw new Error(JSON.stringify(result));
  return result.text;
}

export default {
  async seed(size) {
    const messages = Array.from({ length: size }, (_, n) => messageAt(n));

    await openMemory().addMessages(messages);
    await ask(questionAbout(0), Number.POSITIVE_INFINITY);
  },

  ask,
} satisfies Contestant;
