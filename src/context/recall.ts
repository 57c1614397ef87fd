import { embed } from '../model/embed.ts';
import { embeddingModel, type Vector } from '../model/embeddings.ts';
import { ModelError } from '../model/errors.ts';
import { openStore } from '../store/store.ts';
import { maskSecrets } from '../text/secrets.ts';
import type { LLM, LLMReply, LLMRequest, Thread } from '../types.ts';
import { type ThreadOptions, windowStart } from './bookmark.ts';
import { withoutFailing } from './faults.ts';
import { findBacklogs, probeText, workThrough } from './indexing.ts';
import { defaultReach, type Reach } from './matches.ts';
import { passagesFor } from './passages.ts';
import { pieceBytes } from './pieces.ts';
import { addQuote } from './quote.ts';
import { clip } from './shorten.ts';
import { startsTurn } from './turns.ts';
import { searchVectors } from './vectorSearch.ts';

export interface RecallOptions extends ThreadOptions, Partial<Reach> {
  /** The embedding model, or "off". Without it, the settings choose. */
  model?: string;
  /** How long a turn waits for the vector of the user's message. */
  timeoutMs?: number;
}

const title = 'Below is what was said earlier that may bear on this message.';

/**
 * A model that is also sent the user's old messages that are closest in meaning
 * to their newest, from any of their threads. Put it inside `withWindow`, so
 * that it can leave out what the window holds.
 */
export function withRecall(llm: LLM, options: RecallOptions): LLM {
  let recalled: string | undefined;

  async function recall(request: LLMRequest): Promise<void> {
    const { thread, model = embeddingModel(), timeoutMs = 15_000 } = options;
    const { top = defaultReach.top } = options;
    const { before = defaultReach.before } = options;
    const { after = defaultReach.after } = options;
    const { messages, signal } = request;

    const question = messages.findLast(({ role }) => role === 'user')?.content;
    if (model === 'off' || !question?.trim()) return;

    const store = await openStore();
    const end = windowStart(request) ?? (await store.countMessages(thread));

    // While the window holds all there is, a search could add nothing.
    if (end === 0 && !(await hasOtherThreads(thread))) return;

    // The message is only a query for now. It gets a vector for keeps once it
    // has been stored, so one that a guardrail stops leaves no trace.
    const texts = [probeText, clip(maskSecrets(question), pieceBytes)];
    const vectors = await embedWithin(timeoutMs, texts, { model, signal });
    const [probe = [], query = []] = vectors;

    const embedder = { model, probe, signal };
    const backlogs = await findBacklogs({ thread, end }, embedder);

    try {
      await workThrough(backlogs, embedder, options);
    } finally {
      // Even if the newest messages failed, the older ones can be searched.
      const matches = await searchVectors({ query, model, top, thread, end });
      const reach = { top, before, after };

      recalled = await passagesFor(matches, reach, { thread, end });
    }
  }

  return async (request): Promise<LLMReply> => {
    if (recalled === undefined || startsTurn(request)) {
      recalled = '';
      await withoutFailing('Recall', options, request.signal, () =>
        recall(request),
      );
    }

    return llm(addQuote(request, title, recalled));
  };
}

async function hasOtherThreads({ user, name }: Thread): Promise<boolean> {
  const threads = await (await openStore()).listThreads(user);

  return [...threads.keys()].some((other) => other !== name);
}

// A server that hangs must not hold up every turn for the whole AGENT_TIMEOUT.
async function embedWithin(
  ms: number,
  texts: string[],
  { model, signal }: { model: string; signal?: AbortSignal },
): Promise<Vector[]> {
  const limit = AbortSignal.timeout(ms);
  const either = signal ? AbortSignal.any([signal, limit]) : limit;

  try {
    return await embed(texts, { model, signal: either });
  } catch (error) {
    if (!limit.aborted) throw error;

    const advice = `${model} gave no answer in ${ms / 1000} seconds.`;
    throw new ModelError('timeout', advice, error);
  }
}
