import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { systemPrompt } from '../../src/systemPrompt.ts';
import type { Message } from '../../src/types.ts';
import { runLLM } from '../01-first-call/llm.ts';

await runTerminal({
  thread: 'lesson-3',

  // `memory` is your addMessages and getMessages, bound to one thread.
  async respond({ userMessage, memory, signal }) {
    if (!userMessage) return { status: 'stopped', reason: 'No message.' };

    const system: Message = { role: 'system', content: systemPrompt() };
    const question: Message = { role: 'user', content: userMessage };
    const history = await memory.getMessages();

    const { message } = await runLLM({
      messages: [system, ...history, question],
      signal,
    });
    await memory.addMessages([question, message]);

    return { status: 'done', text: message.content ?? '' };
  },
});
