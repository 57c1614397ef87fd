import { approvalFor, openCalls } from './approval.ts';
import { limits } from './config.ts';
import { resultOf, userSays, validHistory } from './history.ts';
import { runLLM } from './llm.ts';
import { openMemory } from './memory.ts';
import { closeOpenCalls, startedResult } from './recovery.ts';
import { systemPrompt } from './systemPrompt.ts';
import { withTickets } from './ticket.ts';
import { toolResult } from './toolResult.ts';
import { runTool } from './toolRunner.ts';
import type {
  AgentOptions,
  AgentResult,
  Memory,
  Message,
  Pending,
  ToolCall,
} from './types.ts';

/** Runs the agent until it has an answer, needs a person, or is stopped. */
export async function runAgent(options: AgentOptions): Promise<AgentResult> {
  const { memory = openMemory(), signal } = options;

  try {
    return await memory.takeTurn(() => loop(options, memory), signal);
  } catch (error) {
    if (signal?.aborted) return { status: 'stopped', reason: 'Interrupted.' };
    throw error;
  }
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

  if (userMessage !== undefined) {
    const question = userSays(userMessage);

    for (const closing of closeOpenCalls(log, tools)) await save(closing);
    log.push(question);
  }

  for (let step = 0; ; step++) {
    // Act on what the model has asked for.
    const pending: Pending[] = [];
    for (const call of openCalls(log)) {
      pending.push(...(await act(call, log, save, options)));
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
    signal?.throwIfAborted();
    const { message, usage } = await llm({
      messages: [{ role: 'system', content: system }, ...validHistory(log)],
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
  log: Message[],
  save: (message: Message) => Promise<void>,
  options: AgentOptions,
): Promise<Pending[]> {
  const { tools, decisions = {}, signal, onEvent } = options;
  signal?.throwIfAborted();

  // A call that has paused was approved before it first ran.
  const approval = approvalFor(call, tools);
  const mustAsk = approval && !resultOf(log, call);

  const decision = mustAsk ? decisions[approval.id] : true;
  if (mustAsk && decision === undefined) return [approval];

  let result = toolResult(call, 'Not run: the user denied it.');
  if (decision === true) {
    if (approval) await save(startedResult(call));

    onEvent?.({ type: 'call', call });
    result = await runTool(call, tools, options);
  }

  await save(result);
  onEvent?.({ type: 'result', message: result });

  return result.pending ?? [];
}
