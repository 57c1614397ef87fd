import { remark } from '../../src/apps/command.ts';
import { callModel } from '../../src/callModel.ts';
import { AgentError } from '../../src/errors.ts';
import { llmFor } from '../../src/llmFor.ts';
import { ModelError } from '../../src/model/errors.ts';
import { configuredModels, isPractice } from '../../src/model/providers.ts';
import type { AssistantMessage, LLM, LLMReply } from '../../src/types.ts';
import { contextTooLong, notice } from '../practice/faults.ts';
import type { Step } from '../practice/script.ts';
import { cueOf, gist } from './cue.ts';
import { asLLMRequest } from './relay.ts';
import { addTake, openTape, type Take } from './tape.ts';

/** A step for the practice server that asks the real model, and takes notes. */
export function recorder(path: string): { step: Step; label: string } {
  const names = configuredModels();
  if (names.split(',').some((name) => isPractice(name.trim()))) {
    throw new AgentError('--record needs a real model. Set AGENT_MODEL.');
  }

  // With fallbacks, any of the models may be the one that answers.
  const authors = new WeakMap<LLMReply, string | undefined>();
  const signed: LLM = async (request) => {
    const reply = await callModel(request);
    authors.set(reply, request.model);
    return reply;
  };
  const llm = llmFor(names, { llm: signed, onNotice: remark });

  const prompts = new Set(openTape(path).map(({ prompt }) => gist(prompt)));
  const originals = new Map<string, AssistantMessage>();

  const step: Step = async (request, signal) => {
    try {
      const answer = await llm({ ...asLLMRequest(request, originals), signal });
      const reply = asReply(answer);
      const { earlier, ...cue } = cueOf(request);

      // What was said before the recording began stays out of the file.
      const last = earlier.at(-1) ?? '';
      const after = prompts.has(gist(last)) ? last : undefined;
      prompts.add(gist(cue.prompt));

      const model = authors.get(answer) ?? names;
      addTake(path, { ...cue, after, model, reply });

      const ids = answer.message.tool_calls?.map(({ id }) => id) ?? [];
      if (ids[0]) originals.set(ids[0], answer.message);

      const calls = reply.calls?.map((call, i) => ({ ...call, id: ids[i] }));
      return { ...reply, calls };
    } catch (error) {
      if (!(error instanceof AgentError)) throw error;

      const isTooLong = error instanceof ModelError && error.kind === 'context';
      return isTooLong ? contextTooLong : notice(error.message);
    }
  };

  return { step, label: `${names}, recording to ${path}` };
}

function asReply({ message, usage }: LLMReply): Take['reply'] {
  const { content, refusal, tool_calls } = message;

  return {
    text: refusal ? undefined : (content ?? undefined),
    refusal,
    calls: tool_calls?.map(({ function: call }) => ({
      name: call.name,
      args: call.arguments,
    })),
    usage: {
      prompt_tokens: usage.inputTokens,
      completion_tokens: usage.outputTokens,
    },
  };
}
