import { userSays } from '../../src/history.ts';
import { openMemory } from '../../src/memory.ts';
import { systemPrompt } from '../../src/systemPrompt.ts';
import type { AgentOptions, AgentResult } from '../../src/types.ts';
import { runLLM } from './llm.ts';

/** Runs the agent until it has an answer, needs a person, or is stopped. */
export async function runAgent(options: AgentOptions): Promise<AgentResult> {
  const { userMessage = '', tools, onEvent } = options;
  const { memory = openMemory(), llm = runLLM } = options;
  const { system = systemPrompt() } = options;

  const question = userSays(userMessage);
  const history = await memory.getMessages();

  const { message, usage } = await llm({
    messages: [{ role: 'system', content: system }, ...history, question],
    tools,
  });

  await memory.addMessages([question, message]);
  onEvent?.({ type: 'reply', message, usage });

  if (message.tool_calls) {
    return { status: 'stopped', reason: 'Nobody answered the tool call.' };
  }
  return { status: 'done', text: message.content ?? '' };
}
