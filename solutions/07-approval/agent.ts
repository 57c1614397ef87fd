import { approvalFor, openCalls } from '../../src/approval.ts';
import { limits } from '../../src/config.ts';
import { userSays } from '../../src/history.ts';
import { openMemory } from '../../src/memory.ts';
import { systemPrompt } from '../../src/systemPrompt.ts';
import { withTickets } from '../../src/ticket.ts';
import { toolResult } from '../../src/toolResult.ts';
import { runTool } from '../../src/toolRunner.ts';
import type {
  AgentOptions,
  AgentResult,
  Memory,
  Message,
  Pending,
  ToolCall,
} from '../../src/types.ts';
import { runLLM } from '../04-first-tool/llm.ts';

/** Runs the agent until it has an answer, needs a person, or is stopped. */
export async function runAgent(options: AgentOptions): Promise<AgentResult> {
  const { memory = openMemory(), signal } = options;

  return memory.takeTurn(() => loop(options, memory), signal);
}

async function loop(
  options: AgentOptions,
  memory: Memory,
): Promise<AgentResult> {
  const { userMessage, tools, context, signal, onEvent } = options;
  const { llm = runLLM, system = systemPrompt() } = options;
  const { maxSteps = limits.steps } = options;

  const log = [...(await memory.getMessages())];
  let saved = log.length;

  // Also saves whatever was put in the log since the last save.
  async function save(message: Message): Promise<void> {
    log.push(message);
    await memory.addMessages(log.slice(saved));
    saved = log.length;
  }

  if (userMessage !== undefined) log.push(userSays(userMessage));

  for (let step = 0; ; step++) {
    // Act on what the model has asked for.
    const pending: Pending[] = [];
    for (const call of openCalls(log)) {
      pending.push(...(await act(call, save, options)));
    }
    if (pending.length > 0) return { status: 'paused', pending };

    const last = log.at(-1);
    if (!last) return { status: 'stopped', reason: 'Nothing to resume.' };
    if (last.role === 'assistant') {
      return { status: 'done', text: last.content ?? '' };
    }
    if (step >= maxSteps) {
      return { status: 'stopped', reason: `No answer after ${step} steps.` };
    }

    // Ask the model what comes next.
    const { message, usage } = await llm({
      messages: [{ role: 'system', content: system }, ...log],
      tools,
      context,
      signal,
      onText: onEvent && ((text) => onEvent({ type: 'text', text })),
    });

    await save(withTickets(message));
    onEvent?.({ type: 'reply', message, usage });
  }
}

/** Settles one open call, or gives back what it is waiting for. */
async function act(
  call: ToolCall,
  save: (message: Message) => Promise<void>,
  options: AgentOptions,
): Promise<Pending[]> {
  const { tools, decisions = {}, onEvent } = options;

  const approval = approvalFor(call, tools);
  const decision = approval ? decisions[approval.id] : true;
  if (approval && decision === undefined) return [approval];

  let result = toolResult(call, 'Not run: the user denied it.');
  if (decision === true) {
    onEvent?.({ type: 'call', call });
    result = await runTool(call, tools, options);
  }

  await save(result);
  onEvent?.({ type: 'result', message: result });

  return [];
}
