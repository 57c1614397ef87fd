import { withoutStandIns } from '../history.ts';
import { openStore } from '../store/store.ts';
import { maskData } from '../text/secrets.ts';
import type { LLM, LLMReply, LLMRequest, Thread } from '../types.ts';
import {
  type Bookmark,
  defaultCatchUpMs,
  nextBatch,
  stillHolds,
  type ThreadOptions,
  unread,
  windowStart,
} from './bookmark.ts';
import { defaultBudget, isTooLong } from './budget.ts';
import { withoutFailing } from './faults.ts';
import { addQuote } from './quote.ts';
import { clip, shorten } from './shorten.ts';
import { summarise } from './summarise.ts';
import { startsTurn } from './turns.ts';

/** What a thread's first `count` messages came to. */
export interface Summary extends Bookmark {
  text: string;
}

export interface SummaryOptions extends ThreadOptions {
  /** How much of the thread the model is given to summarise in one call. */
  tokens?: number;
}

/** How the summary stands during one turn. */
interface TurnState {
  summary: Summary;
  /** How many messages the thread had when the turn began. */
  size: number;
  /** A turn catches up once, whether or not that works. */
  hasRun: boolean;
}

const title = 'Below is a summary of the earlier part of this conversation.';
const summaryBytes = 2000;
const fewestTokens = 250;

/**
 * A model that is also sent a summary of what has left the window. Put it
 * inside `withWindow`, so that it can see where the window starts.
 */
export function withSummary(llm: LLM, options: SummaryOptions): LLM {
  const { thread, catchUpMs = defaultCatchUpMs, onNotice } = options;
  let { tokens = defaultBudget.tokens / 2 } = options;

  let turn: TurnState | undefined;

  // This reads on past what has left the window, up to the turn in progress,
  // so the next few turns need no call of their own.
  async function catchUp(state: TurnState, request: LLMRequest): Promise<void> {
    const deadline = performance.now() + catchUpMs;

    do {
      const { summary } = state;
      const { messages, bookmark } = await nextBatch(thread, summary, tokens);
      if (messages.length === 0) return;

      // An old message may hold a key, and half of one could not be masked.
      const shortened = shorten(maskData(withoutStandIns(messages)), tokens);
      const spoken = shortened.filter((each) => each.content);

      try {
        const text = await summarise(summary.text, spoken, llm, request);
        await saveSummary(thread, {
          ...bookmark,
          text: clip(text, summaryBytes),
        });
      } catch (error) {
        if (!isTooLong(error) || tokens <= fewestTokens) throw error;
        tokens /= 2;
        return catchUp(state, request);
      }

      // Read back, in case the thread was forgotten while the model wrote.
      state.summary = await readSummary(thread);
      if (state.summary.count >= state.size) return;
    } while (performance.now() < deadline);

    const left = state.size - state.summary.count;
    onNotice?.(
      `The summary has ${left} messages to go. It reads on each turn.`,
    );
  }

  return async (request): Promise<LLMReply> => {
    if (!turn || startsTurn(request)) {
      const size = await (await openStore()).countMessages(thread);
      turn = { summary: await readSummary(thread), size, hasRun: false };
    }

    const state = turn;
    const start = windowStart(request) ?? state.size;

    if (state.summary.count < start && !state.hasRun) {
      state.hasRun = true;
      await withoutFailing('The summary', options, request.signal, () =>
        catchUp(state, request),
      );
    }

    return llm(addQuote(request, title, state.summary.text));
  };
}

/** A thread's summary. One that tells of edited messages is thrown away. */
export async function readSummary(thread: Thread): Promise<Summary> {
  const store = await openStore();
  const kept = await store.getRecord(thread.user, keyOf(thread));

  if (isSummary(kept) && (await stillHolds(thread, kept))) return kept;
  if (kept !== undefined) await saveSummary(thread, undefined);

  return { ...unread, text: '' };
}

async function saveSummary(
  thread: Thread,
  summary: Summary | undefined,
): Promise<void> {
  const store = await openStore();

  await store.updateRecord(thread.user, keyOf(thread), () => summary);
}

function keyOf(thread: Thread): string {
  return `summary of ${thread.name}`;
}

// People edit db.json.
function isSummary(value: unknown): value is Summary {
  const { text, count } = (value ?? {}) as Partial<Summary>;

  return typeof text === 'string' && Number.isInteger(count);
}
