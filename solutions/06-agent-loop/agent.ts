import { limits } from '../../src/config.ts';
import { userSays } from '../../src/history.ts';
import { openMemory } from '../../src/memory.ts';
import { systemPrompt } from '../../src/systemPrompt.ts';
import { runTool } from '../../src/toolRunner.ts';
import type { AgentOptions, AgentResult, Message } from '../../src/types.ts';
import { runLLM } from '../04-first-tool/llm.ts';

/** Runs the agent until it has an answer, needs a person, or is stopped. */
export async function runAgent(options: AgentOptions): Promise<AgentResult> {
  const { userMessage = '', tools, context, signal, onEvent } = options;
  const { memory = openMemory(), llm = runLLM } = options;
  const { system = systemPrompt(), maxSteps = limits.steps } = options;

  const log = [...(await memory.getMessages())];
  let saved = log.length;

  // Also saves whatever was put in the log since the last save.
  async function save(message: Message): Promise<void> {
    log.push(message);
    await memory.addMessages(log.slice(saved));
    saved = log.length;
  }

  log.push(userSays(userMessage));

  for (let step = 0; step < maxSteps; step++) {
    // Ask the model what comes next.
    const { message, usage } = await llm({
      messages: [{ role: 'system', content: system }, ...log],
      tools,
      context,
      signal,
      onText: onEvent && ((text) => onEvent({ type: 'text', text })),
    });

    await save(message);
    onEvent?.({ type: 'reply', message, usage });

    const calls = message.tool_calls ?? [];
    if (calls.length === 0) {
      return { status: 'done', text: message.content ?? '' };
    }

    // Act on what the model has asked for.
    for (const call of calls) {
      onEvent?.({ type: 'call', call });
      const result = await runTool(call, tools, options);

      await save(result);
      onEvent?.({ type: 'result', message: result });
    }
  }

  return { status: 'stopped', reason: `No answer after ${maxSteps} steps.` };
}
