// Keeps the vectors in step with the messages.

import { embed } from '../model/embed.ts';
import type { Vector } from '../model/embeddings.ts';
import { openStore } from '../store/store.ts';
import type { Message, Thread } from '../types.ts';
import {
  type Bookmark,
  defaultCatchUpMs,
  nextBatch,
  stillHolds,
  type ThreadOptions,
  unread,
} from './bookmark.ts';
import { cosine } from './matches.ts';
import { isSpoken, piecesOf } from './pieces.ts';
import { addPieces, dropVectors, listProgress } from './vectorStore.ts';

/**
 * A name is not enough to tell models apart: a local server can change the
 * model behind it. What a model makes of this text is its fingerprint.
 */
export const probeText = 'Seven quiet owls repaired the harbour clock.';

export interface Embedder {
  model: string;
  /** Its vector for `probeText`. */
  probe: Vector;
  signal?: AbortSignal;
}

/** A thread with messages that have no vectors yet. */
export interface Backlog {
  thread: Thread;
  size: number;
  bookmark: Bookmark;
}

const batchTokens = 4000;

/**
 * Drops the vectors that no longer fit their thread or the model, and lists
 * what to embed: the current thread first, then the newest. The current one can
 * wait, and go in a bigger batch, while all it lacks lies in the window.
 */
export async function findBacklogs(
  { thread: current, end }: { thread: Thread; end: number },
  { model, probe }: Embedder,
): Promise<Backlog[]> {
  const sizes = await (await openStore()).listThreads(current.user);
  const progress = await listProgress(current.user, model);

  for (const [name, done] of progress) {
    const thread = { ...current, name };
    const isAtRest = name !== current.name && done.count === sizes.get(name);

    const fits =
      done.probe.length === probe.length &&
      cosine(done.probe, probe) > 0.98 &&
      (isAtRest || (await stillHolds(thread, done)));
    if (fits) continue;

    await dropVectors(thread, model);
    progress.delete(name);
  }

  return [...new Set([current.name, ...[...sizes.keys()].reverse()])]
    .map((name) => ({
      thread: { ...current, name },
      size: sizes.get(name) ?? 0,
      bookmark: progress.get(name) ?? unread,
    }))
    .filter(({ thread, size, bookmark }) => {
      return bookmark.count < (thread.name === current.name ? end : size);
    });
}

/** Embeds a batch, then more until the time is up. */
export async function workThrough(
  backlogs: Backlog[],
  embedder: Embedder,
  { catchUpMs = defaultCatchUpMs, onNotice }: ThreadOptions,
): Promise<void> {
  const deadline = performance.now() + catchUpMs;
  let hasTime = true;
  let left = 0;

  for (let { thread, size, bookmark } of backlogs) {
    while (hasTime && bookmark.count < size) {
      const next = await embedBatch(thread, bookmark, embedder);

      if (next) bookmark = next;
      else size = 0;
      hasTime = performance.now() < deadline;
    }
    left += Math.max(0, size - bookmark.count);
  }

  if (left > 0) {
    onNotice?.(`Recall has ${left} messages to go. It reads on each turn.`);
  }
}

/** Gives the new bookmark, or undefined if the thread has changed under it. */
async function embedBatch(
  thread: Thread,
  from: Bookmark,
  { model, probe, signal }: Embedder,
): Promise<Bookmark | undefined> {
  const { messages, bookmark } = await nextBatch(thread, from, batchTokens);
  if (messages.length === 0) return undefined;

  const found = messages.flatMap((message, index) =>
    textsOf(message).map((text, piece) => {
      return { position: from.count + index, piece, text };
    }),
  );

  const texts = [...new Set(found.map(({ text }) => text))];
  const vectors = await embed(texts, { model, signal, length: probe.length });
  const byText = new Map(texts.map((text, index) => [text, vectors[index]]));

  await addPieces(thread, model, {
    from,
    to: { ...bookmark, probe },
    pieces: found.map((it) => ({ ...it, vector: byText.get(it.text) ?? [] })),
  });

  // The thread may have been forgotten while the server worked.
  if (await stillHolds(thread, bookmark)) return bookmark;

  await dropVectors(thread, model);
  return undefined;
}

function textsOf(message: Message): string[] {
  return isSpoken(message) ? piecesOf(message.content ?? '') : [];
}
