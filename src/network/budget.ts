import { randomUUID } from 'node:crypto';
import { countTokens } from '../context/tokens.ts';
import { AgentError } from '../errors.ts';
import type { LLM, LLMReply, LLMRequest } from '../types.ts';
import { openJournal } from '../workflow/journal.ts';

export class OverBudget extends AgentError {}

/**
 * Wraps a model so that it refuses to start a call once a job has used
 * `maxTokens`. The count is in the journal, so a restart does not reset it.
 */
export async function withBudget(
  llm: LLM,
  job: { user: string; id: string; maxTokens: number },
): Promise<LLM> {
  const { user, id, maxTokens } = job;
  const ledger = await openJournal(user, `budget/${id}`);

  let spent = 0;
  for (const tokens of ledger.entries.values()) spent += Number(tokens);

  return async (request) => {
    if (spent >= maxTokens) {
      throw new OverBudget(`The budget of ${maxTokens} tokens is spent.`);
    }

    const reply = await llm(request);
    const tokens = tokensOf(request, reply);
    spent += tokens;
    await ledger.save(randomUUID(), tokens);

    return reply;
  };
}

/** Some servers report no usage, and a budget must hold for them too. */
function tokensOf(request: LLMRequest, { message, usage }: LLMReply): number {
  const reported = usage.inputTokens + usage.outputTokens;

  return reported || countTokens([...request.messages, message], request.tools);
}
