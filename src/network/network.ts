import { randomBytes } from 'node:crypto';
import { runLLM } from '../llm.ts';
import { metered } from '../model/usage.ts';
import type {
  AgentOptions,
  AgentResult,
  AssistantMessage,
  LLM,
  LLMRequest,
  Memory,
  Usage,
} from '../types.ts';
import { OverBudget, withBudget } from './budget.ts';
import { runGuarded } from './guarded.ts';
import { readJob } from './job.ts';
import { asTools, callsForRoute, type Member } from './members.ts';
import { chooseRoute } from './router.ts';

export interface NetworkOptions extends Omit<AgentOptions, 'tools' | 'system'> {
  members: Member[];
  /** Whose task it is, and their thread. */
  user: string;
  memory: Memory;
  /** Lets one member act, and gives its result as the answer. */
  once?: boolean;
  /** How many times a member may act on one task. */
  maxSteps?: number;
  /** For one task: the router and all its agents and workflows together. */
  maxTokens?: number;
}

/**
 * Lets a router share a task out among the members. This is the ordinary loop
 * with the router in the model's place, so it pauses and resumes as that does.
 */
export async function runNetwork(
  options: NetworkOptions,
): Promise<AgentResult> {
  const { members, user, once, maxSteps = 8, maxTokens = 100_000 } = options;

  const id = await jobId(options);
  const budget = { user, id, maxTokens };
  const budgeted = await withBudget(options.llm ?? runLLM, budget);

  async function decide(
    request: LLMRequest,
    llm: LLM,
  ): Promise<AssistantMessage> {
    const job = readJob(request.messages);
    const step = job.results.length;
    const lastResult = job.results.at(-1)?.text;
    if (once && lastResult !== undefined) return answer(lastResult);

    const route = await chooseRoute(job, llm, request);
    if (route.next === 'done') {
      return answer(route.message.trim() || lastResult || route.reason);
    }
    if (step >= maxSteps) {
      throw new OverBudget(`The task was not done after ${step} steps.`);
    }

    const calls = await callsForRoute(route, job, members, llm, request);
    if (typeof calls === 'string') return answer(calls);

    return {
      role: 'assistant',
      content: route.reason,
      tool_calls: calls.map((call, index) => ({
        id: `${id}_${step}_${index}`,
        type: 'function',
        function: call,
      })),
    };
  }

  try {
    const result = await runGuarded('network', user, {
      ...options,
      tools: asTools(members, { user, llm: budgeted }),
      llm: asModel(decide, budgeted),
      // The router counts the steps itself, as this count restarts at a pause.
      maxSteps: Number.POSITIVE_INFINITY,
    });

    // A member's failure, handed on as it is, is no answer.
    const failed = result.status === 'done' && /^Error: /.test(result.text);
    return failed ? { status: 'stopped', reason: result.text } : result;
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;

    return { status: 'stopped', reason: error.message };
  }
}

/** A job's id begins each of its call ids, so a resumed job can find it. */
async function jobId({ userMessage, memory }: NetworkOptions): Promise<string> {
  const log = userMessage === undefined ? await memory.getMessages() : [];
  const reply = log.findLast((message) => message.role === 'assistant');

  return (
    reply?.tool_calls?.[0]?.id.split('_')[0] ?? randomBytes(8).toString('hex')
  );
}

function answer(content: string): AssistantMessage {
  return { role: 'assistant', content };
}

/** Makes a decision that takes several model calls look like one. */
function asModel(
  decide: (request: LLMRequest, llm: LLM) => Promise<AssistantMessage>,
  llm: LLM,
): LLM {
  return async (request) => {
    const usage: Usage = { inputTokens: 0, outputTokens: 0 };
    const message = await decide(request, metered(llm, usage));

    return { message, usage };
  };
}
