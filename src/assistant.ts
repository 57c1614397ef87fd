// The one place where the parts are put together. Every app talks to this.
import { runAgent } from './agent.ts';
import { openCalls, waitingIn } from './approval.ts';
import { remark } from './apps/command.ts';
import type { TerminalApp, Turn } from './apps/terminal/app.ts';
import { memoryCommands } from './apps/terminal/memoryCommands.ts';
import { callModel } from './callModel.ts';
import { mainThread, modelTimeoutMs, setting } from './config.ts';
import { withLongTermMemory } from './context/longTerm.ts';
import { withMaskedRequests, withSecretsMasked } from './guardrails/secrets.ts';
import { withImages } from './images.ts';
import { llmFor } from './llmFor.ts';
import { withFixedDefinition } from './model/fixedTool.ts';
import { toolsFor } from './toolbox.ts';
import { markRecallFailed, traceRecall } from './tracing/recall.ts';
import { startTracing } from './tracing/start.ts';
import { traceAgent, traceLLM, traceTool } from './tracing/wrappers.ts';
import type { AgentResult, LLM, Memory, Pending, RunOptions } from './types.ts';

await startTracing(remark);

// Masking is outermost, so that not even a trace sees a key.
const agent = withSecretsMasked(traceAgent(runAgent, 'assistant'));

/** The chosen model, with retries, fallbacks and tracing, but no memory. */
export function modelFor(run: Omit<Turn, 'thread' | 'memory'>): LLM {
  // Throws if the setting is bad. Later, recall would get the blame.
  modelTimeoutMs();

  const onNotice = noticesOf(run);
  const llm = traceLLM(run.wrapModel?.(callModel) ?? callModel);

  return withMaskedRequests(llmFor(undefined, { llm, onNotice }));
}

async function respond(turn: Turn): Promise<AgentResult> {
  const { thread, signal } = turn;
  const onNotice = noticesOf(turn);
  const model = modelFor(turn);

  const own = await toolsFor(
    { user: thread.user, llm: model },
    { onNotice, signal },
  );
  const tools = turn.addTools?.(own) ?? own;

  const remembering = { thread, onNotice, onFault: markRecallFailed };
  const remember = (inner: LLM): LLM => withLongTermMemory(inner, remembering);

  const seeing = withImages(model, onNotice);
  const hasRecall = setting('AGENT_EMBEDDING_MODEL')?.toLowerCase() !== 'off';
  const llm = hasRecall ? traceRecall(remember, seeing) : remember(seeing);

  return agent({
    ...turn,
    llm,
    tools: tools.map(withFixedDefinition).map(traceTool),
  });
}

async function waiting(
  memory: Memory,
  user: string = mainThread.user,
): Promise<Pending[]> {
  const log = await memory.getMessages();
  if (openCalls(log).length === 0) return [];

  return waitingIn(log, await toolsFor({ user }));
}

function noticesOf({ onEvent }: RunOptions): (text: string) => void {
  return (text) => onEvent?.({ type: 'notice', text });
}

export const assistant = {
  respond,
  waiting,
  commands: memoryCommands,
} satisfies TerminalApp;
