import { runAgent } from '../agent.ts';
import { ModelError } from '../model/errors.ts';
import { tempMemory } from '../store/temp.ts';
import { parseJson } from '../text/json.ts';
import type { LLM, Tool, ToolCall } from '../types.ts';
import type { Case } from './cases.ts';

/** What is being tested: a model, with its tools and its standing orders. */
export interface Subject {
  name: string;
  llm: LLM;
  tools: Tool[];
  system?: string;
}

export interface Call {
  tool: string;
  /** As the model wrote them: parsed JSON, or the text if it is not JSON. */
  args: unknown;
}

/** What the agent did with a case. */
export interface Attempt {
  calls: Call[];
  /** Undefined if the run ended before there was one. */
  answer?: string;
  /** Why a reply was of no use, such as a tool call written as text. */
  badReply?: string;
}

const mostSteps = 5;

/** Puts a case to the real loop, in a thread that is then thrown away. */
export async function attemptCase(
  { input, history, results }: Case,
  { llm, tools, system }: Subject,
): Promise<Attempt> {
  const calls: Call[] = [];

  try {
    const result = await runAgent({
      userMessage: input,
      tools: tools.map((tool) => standIn(tool, results?.[tool.name])),
      memory: tempMemory(history),
      llm,
      system,
      // With no results to hand back, the first reply is all there is to see.
      maxSteps: results ? mostSteps : 1,
      onEvent(event) {
        if (event.type === 'call') calls.push(callOf(event.call));
      },
    });

    return result.status === 'done'
      ? { calls, answer: result.text }
      : { calls };
  } catch (error) {
    // Counted as errors, a model's worst replies would be left out of its score.
    if (!(error instanceof ModelError && error.isBadAnswer)) throw error;

    return { calls, badReply: error.message };
  }
}

/**
 * Looks like the tool to the model, but never runs it. So an eval changes
 * nothing, and today's weather cannot move a score.
 */
function standIn({ name, definition, parse }: Tool, result: unknown): Tool {
  const run = (): unknown => result ?? `Error: ${name} is not available now.`;

  return { name, definition, parse, run };
}

function callOf({ function: call }: ToolCall): Call {
  const args = parseJson(call.arguments);

  return { tool: call.name, args: args === undefined ? call.arguments : args };
}
