import { userSays } from '../../src/history.ts';
import { openMemory } from '../../src/memory.ts';
import { systemPrompt } from '../../src/systemPrompt.ts';
import { runTool } from '../../src/toolRunner.ts';
import type {
  AgentOptions,
  AgentResult,
  AssistantMessage,
  Message,
} from '../../src/types.ts';
import { runLLM } from '../04-first-tool/llm.ts';

/** Runs the agent until it has an answer, needs a person, or is stopped. */
export async function runAgent(options: AgentOptions): Promise<AgentResult> {
  const { userMessage = '', tools, onEvent } = options;
  const { memory = openMemory(), llm = runLLM } = options;
  const { system = systemPrompt() } = options;

  const log = [...(await memory.getMessages())];
  let saved = log.length;

  // Also saves whatever was put in the log since the last save.
  async function save(message: Message): Promise<void> {
    log.push(message);
    await memory.addMessages(log.slice(saved));
    saved = log.length;
  }

  async function ask(): Promise<AssistantMessage> {
    const { message, usage } = await llm({
      messages: [{ role: 'system', content: system }, ...log],
      tools,
    });

    await save(message);
    onEvent?.({ type: 'reply', message, usage });

    return message;
  }

  log.push(userSays(userMessage));
  let reply = await ask();

  const call = reply.tool_calls?.[0];
  if (call) {
    onEvent?.({ type: 'call', call });
    const result = await runTool(call, tools, options);

    await save(result);
    onEvent?.({ type: 'result', message: result });

    reply = await ask();
  }

  if (reply.tool_calls) {
    return { status: 'stopped', reason: 'Nobody answered the second call.' };
  }
  return { status: 'done', text: reply.content ?? '' };
}
